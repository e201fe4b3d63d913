"""Looking back over a finished match."""

from collections.abc import Mapping, Sequence

from games.bots import guesses
from games.bots.double_solitaire.playouts import play_out
from games.bots.double_solitaire.table import Table
from games.rules import Message, Move, View
from games.rules.cards import KING
from games.rules.double_solitaire.state import State
from games.rules.messages import wording

OWN_WORDS = {
    "holds": (wording("That keeps the {card} off the aces for now."),),
    "frees": (
        wording("That frees the {card} for the aces."),
        wording("It also frees the {card} for the aces."),
    ),
    "plays": (
        wording("That gets rid of your {card}."),
        wording("It also gets rid of your {card}."),
    ),
}


def rivals(view: View, made: Move) -> dict[Move, float]:
    table = Table.of(view)
    return guesses.rivals([table.move(play) for play in table.choices()], made)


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


def luck(dealt: State) -> list[Message]:
    """Counts the kings that each seat was dealt. A king needs a space, so each is a burden."""
    if dealt.short:
        nines = (sum(card.rank == 9 for card in stock) for stock in dealt.stocks)
        return [Message("{count} nine", "{count} nines", count=count) for count in nines]
    kings = (sum(card.rank == KING for card in stock) for stock in dealt.stocks)
    return [Message("{count} king", "{count} kings", count=count) for count in kings]


def about_luck(options: Mapping[str, str]) -> Message:
    if options.get("length") == "short":
        return Message(
            "A nine builds on nothing in the short game, so it is the hardest card to be rid of."
        )
    if options.get("loading") == "both":
        return Message(
            "A king can go only into a space, on your opponent's queen or, at the very end, "
            "to the aces, so it is the hardest card to be rid of."
        )
    return Message(
        "A king can go only into a space or, at the very end, to the aces, "
        "so it is the hardest card to be rid of."
    )
