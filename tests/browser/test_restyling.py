"""A table's cards are thousands of elements. A phone is slow if a move has them all restyled."""

import json

import pytest

from tests import vectors
from tests.browser.table import PHONE, play
from tests.helpers import klondike, opening

pytestmark = pytest.mark.slow


def test_a_move_restyles_a_small_part_of_the_table(visit, browser, ann):
    match = klondike(ann)
    match.seats.update(aids=[])
    page, moves = visit(ann, match, PHONE), opening(vectors.KLONDIKE_WIN, 30)
    play(page, moves[:5])
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    play(page, moves[5:])
    events = json.loads(browser.stop_tracing())["traceEvents"]
    counts = [e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree"]
    assert 0 < sum(counts) / len(moves[5:]) < 800
