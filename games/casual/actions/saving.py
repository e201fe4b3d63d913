"""Judges and stores the moves that a browser has made ahead of the server, each exactly once."""

from dataclasses import replace
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.casual.queries import AUTOMATIC, entries_after, under_way, written
from games.matches.actions import play, start
from games.matches.actions.changes import Refused, Stale, lock_users, own_seat
from games.matches.actions.entries import Entries
from games.matches.actions.terms import Deal, Terms
from games.models import Match
from games.rules import Message, UnreadableMove
from games.rules.moves import REDO, UNDO

MOST_AT_ONCE = 100  # of the player's own moves, so that no request holds the lock for long


class Differs(Refused):
    """The browser's rules allowed what ours don't, after the `sound` entries."""

    def __init__(self, sound: int) -> None:
        self.sound = sound
        super().__init__(
            Message("The site didn't accept your latest moves. This is how the game stands.")
        )


def save(match_id: str, user: User, ply: int, entries: list[str], seconds: int) -> Match:
    """Appends what the history lacks of these entries, which were made from `ply`.

    They may come twice, as after a lost reply. If the history has others, they are `Stale`.
    """
    if len(_own(entries)) > MOST_AT_ONCE:
        raise Refused(Message("Send at most {most} moves at once.", most=MOST_AT_ONCE))
    try:
        return _save(match_id, user, ply, entries, seconds)
    except Differs as differs:
        _save(match_id, user, ply, entries[: differs.sound], seconds)
        raise


@transaction.atomic
def _save(match_id: str, user: User, ply: int, entries: list[str], seconds: int) -> Match:
    match = _locked(match_id, user)
    if not 0 <= ply <= match.ply:
        raise Stale
    stored = entries_after(match, ply, len(entries))
    if stored == entries:
        return match
    if stored != entries[: len(stored)] or not match.is_playing:
        raise Stale
    new = entries[len(stored) :]
    play.MOVES.spend(user.pk, len(_own(new[1:])))
    with play.taking_turn(match_id, user, match.ply) as history:
        while (done := len(history.added)) < len(new):
            if not _enter(history, new[done:]):
                raise Differs(len(stored) + done)
        _count_time(history.match, seconds)
    return history.match


def _own(entries: list[str]) -> list[str]:
    return [entry for entry in entries if not entry.startswith(AUTOMATIC)]


def _enter(history: Entries, entries: list[str]) -> bool:
    """Makes the first entry, and says whether the history then reads as the browser's does."""
    rules, before = history.rules, len(history.added)
    if entries[0] in (UNDO, REDO):
        history.save()  # They read the line from the database.
    try:
        if entries[0] == UNDO:
            history.undo()
        elif entries[0] == REDO:
            history.redo()
        elif entries[0].startswith(AUTOMATIC):
            aids = [aid.key for aid in rules.aids(history.match.options)]
            safe = rules.automatic_move(history.position, aids, follows_one=False)
            is_safe = safe and f"{AUTOMATIC}{safe}" == entries[0]
            for move in [safe] if safe and is_safe else rules.finish(history.position):
                history.play(move, automatic=True)
        else:
            history.play(rules.parse_move(entries[0]))
    except (Refused, UnreadableMove):
        return False
    made = written(history.added[before:])
    return bool(made) and made == entries[: len(made)]


def _count_time(match: Match, seconds: int) -> None:
    """Only the browser's clock ran while there was no connection."""
    age = (timezone.now() - match.created_at).total_seconds()
    match.playing_time = max(match.playing_time, timedelta(seconds=max(min(seconds, age), 0)))


@transaction.atomic
def branch(match_id: str, user: User) -> Match:
    """Deals the game again, for a browser whose moves no longer fit it.

    That is practice, so that no deal counts twice, unless the game was dropped with no move made.
    """
    lock_users(user)
    match = _locked(match_id, user)
    step = match.practice_from or 0
    untouched = under_way(user).filter(match__fingerprint=match.fingerprint, match__ply=step)
    if seat := untouched.exclude(match=match).first():  # The first reply was lost.
        return seat.match
    # The same salt keeps each game's record secret for as long as the other lasts.
    deal = replace(Deal.for_practice(match, step), salt=match.salt)
    if match.void_because == Match.Void.UNPLAYED and not match.is_practice:
        deal = replace(deal, taken_from=None, difficulty=match.difficulty)
    terms = replace(Terms.of(match), rules_version=match.rules_version, restarted=match.restarted)
    # The browser's line has its own automatic moves, so the deal must begin with none.
    dealt = start.create(user, replace(terms, past_event=match.past_event, aids=()), deal)
    dealt.seats.update(aids=match.seating[0].aids)
    return dealt


def _locked(match_id: str, user: User) -> Match:
    match = Match.locked(match_id)
    own_seat(match, user)
    if not match.is_casual:
        raise PermissionDenied
    return match
