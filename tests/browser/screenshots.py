"""Regenerates the README's pictures: uv run pytest tests/browser/screenshots.py"""

from pathlib import Path

from games.matches.actions import chat, endings
from tests import vectors
from tests.browser.table import DESKTOP, PHONE
from tests.helpers import begin, klondike, make, opening

DOCS = Path(__file__).parents[2] / "docs"


def test_take_the_pictures(visit, ann, bob):
    match = make(begin(ann, bob, days_a_turn=3), opening(vectors.EXAMPLE, 112))
    chat.say(match, bob, "I needed that space!")
    chat.say(match, ann, "There will be another.")
    solo = make(klondike(ann), opening(vectors.KLONDIKE_WIN, 56))
    for name, game, device, scale in [("desktop", match, DESKTOP, 1), ("phone", solo, PHONE, 2)]:
        if game is solo:
            endings.resign(match.pk, ann)  # so that the header is quiet
        page = visit(game.seat_to_move.user, game, device, painted=True, device_scale_factor=scale)
        page.wait_for_load_state("networkidle")
        page.screenshot(path=DOCS / f"{name}.png")
        assert page.locator(".felt .card").count()
