"""Reads what the solver has found out about a game."""

from dataclasses import dataclass

from django.db.models import Q

from games.bots import outlook
from games.bots.catalogue import BOTS
from games.models import Match, Search
from games.rules import Move


@dataclass(frozen=True)
class Solved:
    """What the solver has to say of a game's present position."""

    was_asked: bool = False  # at any point in the game
    answer: Search | None = None  # if that was here
    next_move: Move | None = None  # if its win leads through here
    back_to: int | None = None  # otherwise, the step from which it found one

    @property
    def is_under_way(self) -> bool:
        return bool(self.answer and self.answer.is_under_way)

    @property
    def found_nothing(self) -> bool:
        return bool(self.answer and self.answer.is_done and self.answer.found["won"] is None)


def solved(match: Match) -> Solved:
    if not (match.hinted and match.is_solo):
        return Solved()
    if not (search := match.searches.filter(kind=Search.Kind.OUTLOOK).first()):
        return Solved()
    answer = search if search.ply == match.ply else None
    won = answer.found["won"] if answer and answer.is_done else None
    next_move = outlook.next_move(search.found, match.rules, match.position)
    return Solved(True, answer, next_move, None if won == match.step else won)


def was_dealt_winnable(match: Match) -> bool:
    """Its deal is one of those that come proved with the site, or has a grade."""
    solver, is_usual = BOTS[match.game].solver, match.options == match.rules.house_rules({})
    is_listed = solver and is_usual and match.deal_number in solver.winnable_deals
    return bool(is_listed or match.difficulty)


def is_known_to_be_winnable(match: Match) -> bool:
    """The site proved that before dealing it, in this game or in one with the same cards."""
    if was_dealt_winnable(match):
        return True
    same = Match.objects.filter(seats__user=match.seating[0].user, deck=match.deck)
    proved = Q(event__isnull=False) | Q(past_event__isnull=False) | ~Q(difficulty="") | Q(winner=0)
    return same.filter(proved, options=match.options).exists()
