"""Searches that players ask for. They are queued here, and run by the job loop in a child."""

from collections.abc import Callable
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.utils import timezone

from accounts.models import User
from common.rates import Rate
from games import child, live
from games.bots import outlook
from games.bots.catalogue import BOTS
from games.matches.actions import coaching, play
from games.matches.actions.changes import Refused, changing, own_seat, seat_to_move
from games.matches.actions.entries import Entries
from games.matches.queries import access, history
from games.matches.queries.searches import Solved, solved
from games.models import Match, Search
from games.rules import Message
from games.words import say

MAX_QUEUED = 30  # of each kind
MAX_QUEUED_EACH = 3
MAX_TRIES = 3
GIVING_UP_SHOWN_FOR = timedelta(hours=1)
SEARCHES = Rate("%d search", "%d searches", 60, "hour")  # most take a second or two


def ask_for_outlook(match_id: str, user: User, ply: int) -> Match:
    """Asks the solver whether the game can still be won from here."""
    with changing(match_id) as match:
        if not access.may_use_solver(own_seat(match, user).match):
            raise PermissionDenied(say(Message("The solver can't be asked about this game.")))
        seat_to_move(match, user, ply)
        _ask(match, user)
    return match


def _ask(match: Match, user: User) -> None:
    match.hinted = True
    known = match.searches.filter(kind=Search.Kind.OUTLOOK, due_at=None).first()
    if known and outlook.next_move(known.found, match.rules, match.position):
        know_the_way(match, known.found)
    else:
        queue(match, user, Search.Kind.OUTLOOK, outlook.unknown(match.step), SEARCHES)


def know_the_way(match: Match, known: outlook.Outlook) -> None:
    """The locked match's position lies on a win that has been found, so it needs no search."""
    match.hinted = True
    found = {"step": match.step, "won": match.step, "lost": None, "way": known["way"]}
    answer = {"ply": match.ply, "found": found, "percent_done": 100}
    match.searches.update_or_create(kind=Search.Kind.OUTLOOK, defaults=answer)


def pass_on(known: outlook.Outlook, match_id: str) -> None:
    """Gives the solver's win to a practice game that begins on the way to it."""
    with changing(match_id) as match:
        if outlook.next_move(known, match.rules, match.position):
            know_the_way(match, known)


def go_back(match_id: str, user: User, ply: int) -> Match:
    """Undo to the latest position that the solver proved winnable."""
    with play.taking_turn(match_id, user, ply) as entries:
        _go_back(entries, solved(entries.match))
    return entries.match


def _go_back(entries: Entries, known: Solved) -> None:
    match, step = entries.match, known.back_to
    if step is None or not known.answer or not match.undo_to <= step < match.step:
        raise Refused(Message("There is no winnable position to go back to."))
    entries.count_undo()
    entries.go_back_to(step)
    know_the_way(match, known.answer.found)


def show_how(match_id: str, user: User, ply: int) -> Match:
    """Make the next move of the solver's win, or go back to where it begins, or look for one."""
    with play.taking_turn(match_id, user, ply) as entries:
        if not access.may_use_solver(entries.match):
            raise PermissionDenied(say(Message("The solver can't be asked about this game.")))
        known = solved(entries.match)
        if known.next_move:
            entries.play(known.next_move)  # and no automatic move, which could leave the way
        elif known.back_to is not None:
            _go_back(entries, known)
        else:
            _ask(entries.match, user)
        if known.next_move or known.back_to is not None:
            coaching.advise(entries.match.seat_to_move)  # which shows the move to come
    return entries.match


def queue(match: Match, user: User, kind: str, found: object, rate: Rate) -> None:
    if match.searches.filter(kind=kind, ply=match.ply, gave_up=False).exists():
        return
    queued = Search.objects.filter(kind=kind, due_at__isnull=False, gave_up=False)
    askers = list(queued.exclude(match=match).values_list("asked_by", flat=True))
    if askers.count(user.pk) >= MAX_QUEUED_EACH:
        raise Refused(
            Message(
                "The computer is still working on {count} question of yours. "
                "Try again in a minute.",
                "The computer is still working on {count} questions of yours. "
                "Try again in a minute.",
                count=MAX_QUEUED_EACH,
            )
        )
    if len(askers) >= MAX_QUEUED:
        raise Refused(
            Message("The computer has a lot to think about just now. Try again in a minute.")
        )
    rate.spend(user.pk)
    match.searches.filter(kind=kind).delete()
    match.searches.create(
        kind=kind, ply=match.ply, found=found, asked_by=user, due_at=timezone.now()
    )


def run_slice(search: Search, advance: Callable[[Search], bool]) -> None:
    """`advance` takes the search a little further, and says whether it is done."""
    if search.gave_up:
        search.delete()
        return
    try:
        done = advance(search)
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


def narrow_outlook(search: Search) -> bool:
    match, solver = search.match, BOTS[search.match.game].solver
    if not solver or match.ply != search.ply:
        return True  # the player has moved on
    asked = search.found, history.whole_line(match), solver, match.undo_to
    search.found = child.run(child.DEEP, outlook.narrow, *asked)
    search.percent_done += (100 - search.percent_done) // 4
    return outlook.is_settled(search.found, match.undo_to)
