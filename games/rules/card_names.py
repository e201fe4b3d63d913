"""Cards and suits as they are spoken, ready to translate."""

from games.rules.cards import Card
from games.rules.messages import Message

SUITS = {
    "C": Message.in_context("suit", "clubs"),
    "D": Message.in_context("suit", "diamonds"),
    "H": Message.in_context("suit", "hearts"),
    "S": Message.in_context("suit", "spades"),
}
_COURTS = {1: Message("ace"), 11: Message("jack"), 12: Message("queen"), 13: Message("king")}


def name_of(card: Card) -> Message:
    return Message(
        "{rank} of {suit}", rank=_COURTS.get(card.rank, card.rank), suit=SUITS[card.suit]
    )
