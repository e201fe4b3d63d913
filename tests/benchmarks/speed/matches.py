from dataclasses import replace
from unittest import mock

from games.matches.actions import play, start
from games.matches.actions.changes import changing
from games.matches.actions.entries import Entries
from games.matches.actions.terms import Deal, Terms
from games.models import Match
from tests.benchmarks.speed.scripts import KLONDIKE

# Still counted, at the usual cost, but nobody plays as fast as a benchmark.
play.MOVES = replace(play.MOVES, limit=1_000_000)


def played(script, users, ply, *, computer=False):
    """A match that has followed its script so far. With `ply` None, it waits in the lobby."""
    if script.game == KLONDIKE:
        terms = Terms(script.game, Match.Kind.SOLO)
    elif computer:
        terms = Terms(script.game, Match.Kind.COMPUTER, seat=0, level="hard")
    else:
        terms = Terms(script.game, Match.Kind.LOBBY, seat=0, days_a_turn=3, public=True, rated=True)
    match = start.create(users[0], terms, Deal(script.deck))
    if ply is not None and match.is_waiting:
        with mock.patch("secrets.randbelow", return_value=0):  # the lots for who starts
            match = start.accept(match.pk, users[1])
    if ply:
        with changing(match.pk) as match:
            entries = Entries(match)
            for _, move in script.moves[:ply]:
                entries.play(match.rules.parse_move(move))
            play.settle(entries)
    return match
