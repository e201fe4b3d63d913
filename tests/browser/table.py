"""Plays at a table as a person does."""

from playwright.sync_api import expect

from games.rules.moves import parse_move

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 740, "height": 360}}

_MIDDLE = """element => {
    element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + Math.min(height / 2, 30)];
}"""
_FIND = f"([selector, index]) => ({_MIDDLE})([...document.querySelectorAll(selector)].at(index))"
_NEXT_PLY = """ply => new Promise((resolve, reject) => {
    const look = () => board.dataset.ply != ply && (watch.disconnect(), resolve(board.dataset.ply));
    const watch = new MutationObserver(look);
    watch.observe(document, { subtree: true, childList: true, attributeFilter: ["data-ply"] });
    setTimeout(() => reject(new Error(`The board stayed at ply ${ply}.`)), 20_000);
    look();
})"""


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
    if text in ("undo", "redo", "discard"):
        targets = [(f".toolbar [value={text}]", 0)]
    elif text in ("draw", "redeal"):
        targets = [('[data-pile="s"]', 0)]
    else:
        move = parse_move(text)
        targets = [_card(move), (f'[data-pile="{move.target}"]', 0)]
    for target in targets:
        # A locator takes several messages and frames a click, which adds up over a whole game.
        page.mouse.click(*page.evaluate(_FIND, target))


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
