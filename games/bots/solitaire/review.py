"""Looking back over a finished match."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.bots import guesses
from games.bots.hint import Miss
from games.bots.solitaire.coach import open_plays
from games.bots.solitaire.playouts import play_out
from games.bots.solitaire.table import Table
from games.rules import GAMES, Card, Message, Move, Rules, View
from games.rules.cards import KING
from games.rules.double_solitaire import FIELD, State
from games.rules.moves import DRAW

_RULES = GAMES["double-solitaire"]


def alternatives(view: View) -> list[Move]:
    table = Table.of(view)
    return [table.move(play) for play in table.choices()]


def trials(view: View, moves: Sequence[Move | None], seed: int, rounds: int) -> list[list[float]]:
    return guesses.trials(Table.of(view), play_out, moves, seed, rounds)


def explain_move(view: View, move: Move) -> Message:
    if move.verb:
        held = view.pile("h").cards
        return Message("Discard the {card}.", card=held[0]) if held else Message("Turn a card.")
    card = view.pile(move.source).cards[-move.count]
    if move.target == "f":
        return Message("Play the {card} to the aces.", card=card)
    if not (target := view.pile(move.target).cards):
        return Message("Put the {card} in a space.", card=card)
    if move.target == "o":
        return Message("Put the {card} on your opponent's {onto}.", card=card, onto=target[-1])
    return Message("Put the {card} on the {onto}.", card=card, onto=target[-1])


def misses(dealt: State, moves: Sequence[Move], rules: Rules[Any] = _RULES) -> list[Miss]:
    """The plays passed up. Each is told once, however long it stays open."""
    found, state = [], dealt
    told: set[tuple[int, Card | None, str]] = set()
    for step, move in enumerate(moves):
        seat = state.turn
        for play in open_plays(rules.view(state, seat)) if move.verb else ():
            kind = "own" if play.move.source not in FIELD else play.move.target[0]
            if (miss := (seat, rules.describe(state, play.move).card, kind)) not in told:
                told.add(miss)
                found.append(Miss(step, seat, play.reason))
        if move == DRAW:  # a card that comes round again is a new chance
            told.discard((seat, rules.describe(state, move).card, "own"))
        state = rules.apply(state, move)
    return found


def kings(dealt: State) -> list[int]:
    """How many each seat was dealt. A king needs a space, so each one is a burden."""
    return [sum(card.rank == KING for card in stock) for stock in dealt.stocks]


def luck(dealt: State) -> list[Message]:
    return [Message("{count} king", "{count} kings", count=count) for count in kings(dealt)]


def about_luck(options: Mapping[str, str]) -> Message:
    if options.get("loading") == "both":
        return Message(
            "A king can go only into a space, on your opponent's queen or, at the very end, "
            "to the aces, so it is the hardest card to be rid of."
        )
    return Message(
        "A king can go only into a space or, at the very end, to the aces, "
        "so it is the hardest card to be rid of."
    )
