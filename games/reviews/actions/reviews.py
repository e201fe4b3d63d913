"""Asks for a review, and works it out a slice at a time."""

from itertools import pairwise

from django.db import transaction

from accounts.models import User
from common.rates import Rate
from games import child
from games.bots import review
from games.bots.catalogue import BOTS
from games.matches.actions.changes import Refused
from games.matches.actions.searches import queue
from games.matches.queries import access, history
from games.models import Match, PlayedMove, Search
from games.rules import Message

REVIEWS = Rate("%d review", "%d reviews", 15, "hour")  # at 9 to 46 s each, up to a fifth of a core


MAX_CHART_POINTS = 120


CHART_POINTS_ALONE = 24  # each costs more, and there are no turns to mark


@transaction.atomic
def ask_for_chances(match: Match, user: User) -> None:
    """Asks for the chart of chances, which the rest of the review follows."""
    match = Match.objects.select_for_update().get(pk=match.pk)
    if not access.may_be_reviewed(match):
        raise Refused(Message("There can be a review once nobody is playing this deal."))
    # Release 0.1.0 worked out only the chart.
    charted = match.searches.filter(kind=Search.Kind.CHANCES, due_at=None)
    charted.exclude(found__has_key="moments").delete()
    queue(match, user, Search.Kind.CHANCES, {}, REVIEWS)


def extend_review(search: Search) -> bool:
    match, bots, moves = search.match, BOTS[search.match.game], history.line(search.match)
    assert bots.reviewer
    people = {seat.pk for seat in match.seating if seat.user}
    first = match.practice_from or 0
    work = review.Review(
        history.whole_line(match, moves),
        _chart_of(match, moves[first:], first),
        [m.step - 1 for m in moves[first:] if m.seat_id in people and not m.automatic],
        bots.reviewer.winning_chance,
        bots.reviewer.judge,
        bots.solver,
    )
    search.found = child.run(child.DEEP, work.advance, search.found)
    search.percent_done = review.percent_done(search.found)
    return "moments" in search.found


def _chart_of(match: Match, moves: list[PlayedMove], first: int) -> list[int]:
    """A match between people is charted at the ends of turns."""
    ends = [a.step for a, b in pairwise(moves) if match.is_solo or a.seat_id != b.seat_id]
    most = min(MAX_CHART_POINTS, CHART_POINTS_ALONE) if match.is_solo else MAX_CHART_POINTS
    stride = len(ends) // most + 1
    return sorted({first, *ends[stride - 1 :: stride], match.step})
