"""Dealing a puzzle, and judging each move in it."""

from django.db import transaction

from accounts.models import User
from common.rates import Rate
from games import child
from games.bots.catalogue import BOTS
from games.matches.actions import endings, start
from games.matches.actions.changes import Refused, changing, lock_users, own_seat
from games.matches.actions.entries import Entries
from games.matches.actions.terms import Deal, Terms
from games.models import Match
from games.rules import Message
from games.rules.cards import parse_cards
from puzzles import finding, queries
from puzzles.actions import supply
from puzzles.goals import key_of
from puzzles.models import Attempt, Puzzle

ATTEMPTS = Rate("%d attempt at a puzzle", "%d attempts at puzzles", 200, "hour")


def deal_next(user: User, games: list[str]) -> Match:
    """A puzzle that is under way comes first, so that a double tap deals one."""
    supply.unpack_ready()
    level = queries.level_of(user)
    puzzle = queries.next_for(user, games, level)
    assert puzzle
    if not puzzle.ways:
        asked = puzzle.rules, puzzle.line.states[-1], puzzle.goal
        puzzle.ways = child.run(child.HINT, finding.ways_from, *asked)
        puzzle.save(update_fields=["ways"])
    with transaction.atomic():
        lock_users(user)
        attempt = queries.open_attempt(user, games) or _deal(user, puzzle, is_first=True)
    supply.keep_ahead_of(user, puzzle.game, level)
    return attempt.match


@transaction.atomic
def try_again(match: Match, user: User, *, is_shown: bool) -> Match:
    """Goes on with the puzzle if it is under way, and otherwise sets it up again."""
    lock_users(user)
    own_seat(match, user)
    puzzle = match.attempt.puzzle
    playing = queries.attempts_of(user).filter(puzzle=puzzle, match__status=Match.Status.PLAYING)
    attempt = playing.first() or _deal(user, puzzle, is_first=False)
    if is_shown:
        with changing(attempt.pk) as locked:
            if locked.is_playing:
                Attempt.objects.filter(pk=attempt.pk).update(is_shown=True)
    return attempt.match


def judge(entries: Entries) -> None:
    """Ends a locked puzzle once its goal is reached, or can no longer be."""
    match, rules = entries.match, entries.rules
    if not entries.added:
        return
    if any(entries.added[-1].text == verb.name for verb in rules.about.verbs):
        raise Refused(Message("In a puzzle you neither draw nor discard."))
    puzzle = Puzzle.objects.get(attempts__match=match)
    now = rules.view(entries.position, match.turn)
    if puzzle.goal.is_reached(puzzle.start, now):
        Attempt.objects.filter(match=match).update(is_solved=True)
    elif key_of(now) in puzzle.ways:
        return
    if not rules.outcome(entries.position):
        endings.void(match, Match.Void.PUZZLE)


def _deal(user: User, puzzle: Puzzle, *, is_first: bool) -> Attempt:
    ATTEMPTS.spend(user.pk)
    line, computer = puzzle.line, BOTS[puzzle.game].opponent
    terms = Terms(
        puzzle.game,
        Match.Kind.COMPUTER if computer else Match.Kind.SOLO,
        puzzle.options,
        seat=line.mover(len(line.moves)),
        level=computer.levels[0].value if computer else "",
        rules_version=puzzle.rules_version,
        is_puzzle=True,
    )
    match = start.create(user, terms, Deal(parse_cards(puzzle.deck), set_up=line.moves))
    return Attempt.objects.create(match=match, puzzle=puzzle, is_first=is_first)
