"""Trying a finished game again from one of its positions."""

from django.db import transaction

from accounts.models import User
from games.bots.catalogue import BOTS
from games.matches.actions import help_marks, searches, start
from games.matches.actions.changes import Refused
from games.matches.actions.terms import Deal, Terms
from games.matches.queries import access, history
from games.models import Match
from games.reviews.queries import findings_of
from games.rules import Message


@transaction.atomic
def try_from(match: Match, user: User, step: int, seat: int) -> Match:
    """Starts a practice game: alone, or in that seat against the computer."""
    if not access.may_be_practised(match):
        raise Refused(Message("This game can't be tried again just now."))
    if step >= match.rules.max_entries or match.rules.outcome(history.position_at(match, step)):
        raise Refused(Message("The game was over by then. Choose an earlier move."))
    terms = Terms(
        match.game,
        Match.Kind.SOLO if match.is_solo else Match.Kind.COMPUTER,
        match.options,
        seat=seat,
        level=_level(match),
        rules_version=match.rules_version,
    )
    dealt = start.create(user, terms, Deal.for_practice(match, step))
    if match.is_solo:
        help_marks.note_shown([match.pk], user)
    if known := findings_of(match).get("outlook"):
        searches.pass_on(known, dealt.pk)
    return dealt


def _level(match: Match) -> str:
    """Keeps the computer's level, if it played, and otherwise picks the middle one."""
    if not (computer := BOTS[match.game].opponent):
        return ""
    middle = computer.levels[len(computer.levels) // 2].value
    return max(seat.level for seat in match.seating) or middle
