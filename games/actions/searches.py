"""Searches that players ask for. They are queued here, and run by the job loop in a child."""

from datetime import timedelta
from itertools import pairwise

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.rates import Rate
from games import child, live
from games.actions import play
from games.actions.changes import Refused, changing, own_seat, seat_to_move
from games.bots.catalogue import BOTS
from games.models import Match, Search
from games.queries import access, history

MAX_QUEUED = 30
MAX_QUEUED_EACH = 3
MAX_TRIES = 3
GIVING_UP_SHOWN_FOR = timedelta(hours=1)
SEARCHES = Rate("searches", 60, "hour")
MAX_CHART_POINTS = 120
POINTS_A_SLICE = 4


def ask_for_outlook(match_id: str, user: User, ply: int) -> Match:
    """Can I still win from here?"""
    with changing(match_id) as match:
        if not access.may_use_solver(own_seat(match, user).match):
            raise PermissionDenied("The solver can't be asked about this game.")
        seat_to_move(match, user, ply)
        match.helped = True
        # The latest step proved winnable, and the earliest at which no win was found.
        _queue(match, user, Search.Kind.OUTLOOK, {"step": match.step, "won": None, "lost": None})
    return match


def go_back(match_id: str, user: User, ply: int) -> Match:
    """Undo to the latest position that the solver proved winnable."""
    with play.taking_turn(match_id, user, ply) as entries:
        search = entries.match.searches.filter(kind=Search.Kind.OUTLOOK, ply=ply).first()
        step = search.found["won"] if search and search.is_done else None
        if step is None or not entries.match.undo_to <= step < entries.match.step:
            raise Refused("There is no winnable position to go back to.")
        entries.count_undo()
        entries.go_back_to(step)
    return entries.match


@transaction.atomic
def ask_for_chances(match: Match, user: User) -> None:
    _queue(Match.objects.select_for_update().get(pk=match.pk), user, Search.Kind.CHANCES, {})


def _queue(match: Match, user: User, kind: str, found: dict[str, int | None]) -> None:
    if match.searches.filter(kind=kind, ply=match.ply, gave_up=False).exists():
        return
    queued = Search.objects.filter(due_at__isnull=False, gave_up=False)
    askers = list(queued.exclude(match=match, kind=kind).values_list("asked_by", flat=True))
    if askers.count(user.pk) >= MAX_QUEUED_EACH:
        raise Refused(
            f"The computer is still working on {MAX_QUEUED_EACH} questions of yours. "
            "Try again in a minute."
        )
    if len(askers) >= MAX_QUEUED:
        raise Refused("The computer has a lot to think about just now. Try again in a minute.")
    SEARCHES.spend(user.pk)
    match.searches.filter(kind=kind).delete()
    match.searches.create(
        kind=kind, ply=match.ply, found=found, asked_by=user, due_at=timezone.now()
    )


def run_slice(search: Search) -> None:
    if search.gave_up:
        search.delete()
        return
    is_outlook = search.kind == Search.Kind.OUTLOOK
    try:
        done = (_narrow_outlook if is_outlook else _extend_chances)(search)
    except Exception:
        if search.failures + 1 >= MAX_TRIES:
            _report(search, gave_up=True, due_at=timezone.now() + GIVING_UP_SHOWN_FOR)
        raise
    due_at = None if done else timezone.now()
    _report(search, found=search.found, percent_done=search.percent_done, due_at=due_at)


def _report(search: Search, **progress: object) -> None:
    with changing(search.match_id) as match:
        match.searches.filter(pk=search.pk).update(**progress, failures=0)
        live.announce({f"match.{match.pk}": {"topic": "search"}})


def _narrow_outlook(search: Search) -> bool:
    """Try the present position, then the first, then halve the gap between won and not found."""
    match, found, solver = search.match, search.found, BOTS[search.match.game].solver
    if not solver or match.ply != search.ply:
        return True  # the player has moved on
    if found["lost"] is None:
        step, budget = found["step"], solver.thorough
    elif found["won"] is None:
        step, budget = match.undo_to, solver.thorough
    else:
        step, budget = (found["won"] + found["lost"]) // 2, solver.quick
    win = child.run(child.DEEP, solver.solve, history.position_at(match, step), budget)
    found["lost" if win is None else "won"] = step
    search.percent_done += (100 - search.percent_done) // 4
    if found["won"] is None:
        return bool(step == match.undo_to)
    return found["lost"] is None or found["lost"] - found["won"] == 1


def _extend_chances(search: Search) -> bool:
    match, reviewer = search.match, BOTS[search.match.game].reviewer
    assert reviewer
    if not search.found:
        ends = [a.step for a, b in pairwise(history.line(match)) if a.seat_id != b.seat_id]
        stride = len(ends) // MAX_CHART_POINTS + 1
        search.found = {"steps": [0, *ends[stride - 1 :: stride], match.step], "chances": []}
    steps, chances = search.found["steps"], search.found["chances"]
    for step in steps[len(chances) :][:POINTS_A_SLICE]:
        view = match.rules.view(history.position_at(match, step), None)
        # One seed throughout, so that the line moves with the game and not with the dice.
        chances.append(round(100 * child.run(child.DEEP, reviewer.winning_chance, view, 0)))
    search.percent_done = 100 * len(chances) // len(steps)
    return len(chances) == len(steps)
