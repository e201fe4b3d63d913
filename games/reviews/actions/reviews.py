"""Asks for a review, and works it out a slice at a time."""

from django.db import transaction

from accounts.models import User
from common.rates import Rate
from games import child
from games.bots import review
from games.bots.catalogue import BOTS
from games.matches.actions.changes import Refused
from games.matches.actions.searches import queue
from games.matches.queries import access, history
from games.models import Match, Search
from games.reviews import signals

REVIEWS = Rate(
    "%d review", "%d reviews", 15, "hour"
)  # at 3 to 15 s each, up to a sixteenth of a core


@transaction.atomic
def ask_for_chances(match: Match, user: User) -> None:
    """Asks for the chart of chances, which the rest of the review follows."""
    match = Match.locked(match.pk)
    if why_not := access.why_no_review(match):
        raise Refused(why_not)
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
        first,
        [m.step - 1 for m in moves[first:] if m.seat_id in people and not m.automatic],
        bots.reviewer,
        bots.solver,
    )
    search.found = child.run(child.REVIEW, work.advance, search.found)
    search.percent_done = review.percent_done(search.found)
    if "moments" in search.found:
        signals.reviewed.send(Match, match=match, line=work.line, moments=search.found["moments"])
    return "moments" in search.found
