"""Plays at a table as a person does."""

from pathlib import Path

from playwright.sync_api import expect

from games.rules.moves import USUAL_NOTATION
from tests.servers import until

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 740, "height": 360}}

_MIDDLE = """element => {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + Math.min(height / 2, 30)];
}"""
_FIND = f"""targets => {{
    const found = targets.map(([selector, at]) => [...document.querySelectorAll(selector)].at(at));
    const {{ tap, to }} = found[0].dataset;
    const stays = to === "" && document.querySelector("[data-points-out-plays]");
    return [found.map({_MIDDLE}), Boolean(tap || stays)];
}}"""
_NEXT_PLY = """ply => new Promise((resolve, reject) => {
    const look = () => board.dataset.ply != ply && (watch.disconnect(), resolve(board.dataset.ply));
    const watch = new MutationObserver(look);
    watch.observe(document, { subtree: true, childList: true, attributeFilter: ["data-ply"] });
    setTimeout(() => reject(new Error(`The board stayed at ply ${ply}.`)), 20_000);
    look();
})"""


FAULTS, _CARD_FAULTS, _READABLE = (
    Path(__file__).with_name(f"{name}.js").read_text()
    for name in ("layout_faults", "card_faults", "readable")
)


def layout_faults(page):
    return page.evaluate(FAULTS)


def card_faults(page, piles=".pile"):
    return page.evaluate(_CARD_FAULTS, piles)


def readable(page):
    return page.evaluate(_READABLE)


def pile(page, name):
    return page.locator(f'[data-pile="{name}"]').first


def card_for(page, move):
    selector, index = _card(move)
    return page.locator(selector).nth(index)


def _card(move):
    if move.card:
        return f'[data-pile="f"] button[data-card="{move.card}"]', -1
    return f'[data-pile="{move.source}"] [data-card]', -move.count


def at_ply(page, ply):
    expect(page.locator("#board")).to_have_attribute("data-ply", str(ply))


def ply_of(page):
    return int(page.locator("#board").get_attribute("data-ply"))


def cards(page, name):
    found = page.locator(f'[data-pile="{name}"] [data-card]')
    return " ".join(found.evaluate_all("cards => cards.map(card => card.dataset.card)"))


def click(page, text):
    """Makes just this move. A card that one click would send, or not pick up, is dragged."""
    if text in ("undo", "redo", "discard"):
        targets = [(f".toolbar [value={text}]", 0)]
    elif text in ("draw", "redeal"):
        targets = [('[data-pile="s"]', 0)]
    else:
        move = USUAL_NOTATION.parse(text)
        targets = [_card(move), (f'[data-pile="{move.target}"]', 0)]
    # A locator takes several messages and frames a click, which adds up over a whole game.
    points, goes = page.evaluate(_FIND, targets)
    if goes:
        _drag(page, *points)
    for point in () if goes else points:
        page.mouse.click(*point)


def drag(page, source, target):
    _drag(page, middle(source), middle(target))


def _drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def play(page, moves, how=click):
    ply = ply_of(page)
    page.wait_for_load_state()  # until the scripts are in, a click would post a plain form
    for text in moves.split() if isinstance(moves, str) else moves:
        how(page, text)
        ply = page.evaluate(_NEXT_PLY, ply)


def middle(locator):
    return locator.evaluate(_MIDDLE)


def listening(page):
    expect(page.locator("html")).to_have_attribute("data-socket", "open")


def open_sheet(page, name="More"):
    page.wait_for_load_state()
    page.locator(".toolbar").get_by_role("button", name=name).click()
    return page.get_by_role("dialog")


class HeldMoves:
    """Keeps move requests from leaving until told, which is latency without a race."""

    def __init__(self, page):
        self.page, self.held = page, []
        page.route("**/move/", lambda route: self.held.append(route))

    def release(self):
        until(lambda: self.page.evaluate("1") and self.held)
        assert len(self.held) == 1  # one request in flight
        self.page.unroute("**/move/")
        expect(self.page.locator("#table")).to_have_attribute("aria-busy", "false")


def keys(page, text):
    if "-" not in text:
        page.keyboard.press({"discard": "x"}.get(text, "d"))
        return
    move = USUAL_NOTATION.parse(text)
    page.keyboard.press(move.source[-1])
    if move.count > 1:
        for _ in range(move.count - 1):
            page.keyboard.press("ArrowUp")
        page.keyboard.press("Enter")
    page.keyboard.press(move.target[-1])
