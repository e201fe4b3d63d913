from dataclasses import replace
from unittest import mock

from games.actions import play, start
from games.actions.terms import Deal, Terms
from games.models import Match
from tests.benchmarks.speed.scripts import KLONDIKE

# Still counted, at the usual cost, but nobody plays as fast as a benchmark.
play.MOVES = replace(play.MOVES, limit=1_000_000)


def played(script, users, ply):
    """A match that has followed its script so far. With `ply` None, it waits in the lobby."""
    if script.game == KLONDIKE:
        terms = Terms(script.game, Match.Kind.SOLO)
    else:
        terms = Terms(script.game, Match.Kind.LOBBY, seat=0, days_a_turn=3, public=True, rated=True)
    match = start.create(users[0], terms, Deal(script.deck))
    if ply is not None and match.is_waiting:
        with mock.patch("secrets.randbelow", return_value=0):  # the lots for who starts
            match = start.accept(match.pk, users[1])
    for seen, (seat, move) in enumerate(script.moves[: ply or 0]):
        match = play.make_move(match.pk, users[seat], move, seen)
    return match
