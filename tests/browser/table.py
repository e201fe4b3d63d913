"""Plays at a table as a person does."""

from playwright.sync_api import expect

from games.rules.moves import parse_move

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 740, "height": 360}}


def pile(page, name):
    return page.locator(f'[data-pile="{name}"]').first


def card_for(page, move):
    if move.card:
        return page.locator(f'[data-pile="f"] button[data-card="{move.card}"]').last
    return pile(page, move.source).locator("[data-card]").nth(-move.count)


def at_ply(page, ply):
    expect(page.locator("#board")).to_have_attribute("data-ply", str(ply))


def ply_of(page):
    return int(page.locator("#board").get_attribute("data-ply"))


def cards(page, name):
    found = page.locator(f'[data-pile="{name}"] [data-card]')
    return " ".join(found.evaluate_all("cards => cards.map(card => card.dataset.card)"))


def click(page, text):
    if text in ("undo", "redo", "discard"):
        targets = [page.locator(f".toolbar [value={text}]")]
    elif text in ("draw", "redeal"):
        targets = [pile(page, "s")]
    else:
        move = parse_move(text)
        targets = [card_for(page, move), pile(page, move.target)]
    for target in targets:
        # Locator.click waits out several frames, which adds up over a whole game.
        page.mouse.click(*middle(target))


def play(page, moves, how=click):
    for text in moves.split() if isinstance(moves, str) else moves:
        ply = ply_of(page)
        how(page, text)
        page.wait_for_function("ply => board.dataset.ply != ply", arg=ply)


def middle(locator):
    return locator.evaluate("""element => {
        element.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = element.getBoundingClientRect();
        return [x + width / 2, y + Math.min(height / 2, 30)];
    }""")


def listening(page):
    expect(page.locator("html")).to_have_attribute("data-socket", "open")
