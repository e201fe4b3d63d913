"""Piles built down in alternating colours, which all the games have."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from games.rules.cards import ACE, KING, Card, Cards
from games.rules.deeds import Wordings
from games.rules.messages import Message, wording, wordings
from games.rules.moves import Move

NAMES = tuple(f"t{number}" for number in range(1, 10))
INDEX = {name: index for index, name in enumerate(NAMES)}

DEEDS: Wordings = {
    "turned": wording("{player} turned up the {card}"),
    "played": wording("{player} played the {card} on to the {onto}"),
    "played_to_space": wording("{player} played the {card} into a space"),
    "moved": wording("{player} moved the {card} on to the {onto}"),
    "moved_to_space": wording("{player} moved the {card} into a space"),
    "moved_run": wordings(
        "{player} moved the {card} with {count} more card on to the {onto}",
        "{player} moved the {card} with {count} more cards on to the {onto}",
    ),
    "moved_run_to_space": wordings(
        "{player} moved the {card} with {count} more card into a space",
        "{player} moved the {card} with {count} more cards into a space",
    ),
}
KLONDIKE_DEEDS: Wordings = {
    **DEEDS,
    "founded": wording("{player} played the {card} to a foundation"),
    "founded_uncovering": wording(
        "{player} played the {card} to a foundation, uncovering the {under}"
    ),
    "moved_uncovering": wording(
        "{player} moved the {card} on to the {onto}, uncovering the {under}"
    ),
    "moved_to_space_uncovering": wording(
        "{player} moved the {card} into a space, uncovering the {under}"
    ),
    "moved_run_uncovering": wordings(
        "{player} moved the {card} with {count} more card on to the {onto}, uncovering the {under}",
        "{player} moved the {card} with {count} more cards on to the {onto}, "
        "uncovering the {under}",
    ),
    "moved_run_to_space_uncovering": wordings(
        "{player} moved the {card} with {count} more card into a space, uncovering the {under}",
        "{player} moved the {card} with {count} more cards into a space, uncovering the {under}",
    ),
}
PICK_OR_MOVE = Message("Pick from that pile, or move to it")
NO_CARD = Message("There is no card there to move.")
ONE_AT_A_TIME = Message("Only one card at a time can go there.")
NEVER_BACK = Message("Cards never come back from the foundations.")
CHANGES_NOTHING = Message("Moving a whole pile into a space changes nothing.")

# By the rank that is wanted, since its gender changes the words round it.
_TAKES_BLACK = {
    ACE: wording("The {card} can't go on the {top}, which takes a black ace."),
    11: wording("The {card} can't go on the {top}, which takes a black jack."),
    12: wording("The {card} can't go on the {top}, which takes a black queen."),
    None: wording("The {card} can't go on the {top}, which takes a black {rank}."),
}
_TAKES_RED = {
    ACE: wording("The {card} can't go on the {top}, which takes a red ace."),
    11: wording("The {card} can't go on the {top}, which takes a red jack."),
    12: wording("The {card} can't go on the {top}, which takes a red queen."),
    None: wording("The {card} can't go on the {top}, which takes a red {rank}."),
}
_NOT_YET = {
    "aces": wording("The {card} can't go to the aces yet. {suit} need the {wanted} next."),
    "foundations": wording(
        "The {card} can't go to the foundations yet. {suit} need the {wanted} next."
    ),
}
_SUITS = {
    "C": Message.in_context("suit", "Clubs"),
    "D": Message.in_context("suit", "Diamonds"),
    "H": Message.in_context("suit", "Hearts"),
    "S": Message.in_context("suit", "Spades"),
}


def lay_out(deck: Cards, piles: int) -> tuple[tuple[Cards, ...], tuple[Cards, ...], Cards]:
    """Deals a Klondike: each pile's face-down cards, each pile's face-up card, and the stock."""
    cards = iter(deck)
    face_down: list[list[Card]] = [[] for _ in range(piles)]
    for first in range(1, piles):
        for pile in face_down[first:]:
            pile.append(next(cards))
    face_up = tuple((next(cards),) for _ in range(piles))
    return tuple(map(tuple, face_down)), face_up, tuple(cards)[::-1]


def without_top(face_down: Cards, face_up: Cards, count: int) -> tuple[Cards, Cards]:
    """Gives what is left of a pile, face down and face up. An uncovered card turns up."""
    if left := face_up[:-count]:
        return face_down, left
    return face_down[:-1], face_down[-1:]


def takes(pile: Cards, card: Card, *, kings_only: bool) -> bool:
    if pile:
        return card.builds_on(pile[-1])
    return card.rank == KING or not kings_only


def places(piles: Sequence[Cards], card: Card, *, kings_only: bool) -> list[str]:
    return [NAMES[i] for i, pile in enumerate(piles) if takes(pile, card, kings_only=kings_only)]


def run_moves(
    piles: Sequence[Cards], covered: Sequence[object], *, kings_only: bool
) -> Iterator[Move]:
    """Lists every move between piles. `covered[i]` is true if pile i has face-down cards."""
    for source, run in enumerate(piles):
        if not run:
            continue
        for target, pile in enumerate(piles):
            if pile:
                # Ranks in a run are consecutive, so only one of its cards can fit.
                count = pile[-1].rank - run[-1].rank
                if 0 < count <= len(run) and run[-count].red != pile[-1].red:
                    yield Move(NAMES[source], NAMES[target], count)
                continue
            for count in range(1, len(run) + bool(covered[source])):
                if takes(pile, run[-count], kings_only=kings_only):
                    yield Move(NAMES[source], NAMES[target], count)


def why_not_lifted(pile: Cards, move: Move) -> str:
    """`pile` is the face-up cards of the move's source, in a Klondike."""
    if not pile:
        return NO_CARD
    if move.count > 1 and not (move.source in INDEX and move.target in INDEX):
        return ONE_AT_A_TIME
    if not 0 < move.count <= len(pile):
        return Message("That pile doesn't have so many face-up cards.")
    return ""


def why_not_moved(card: Card, move: Move, target: Cards, uncovers: bool) -> str:
    """The move is to a pile of a Klondike, and `uncovers` a face-down card or not."""
    if move.target == move.source:
        return Message("The {card} is already there.", card=card)
    if not target and card.rank == KING and move.source in INDEX and not uncovers:
        return CHANGES_NOTHING
    return why_not_built(target, card, kings_only=True)


def why_not_built(pile: Cards, card: Card, *, kings_only: bool) -> str:
    if takes(pile, card, kings_only=kings_only):
        return ""
    if not pile:
        return Message("Only a king may fill a space, not the {card}.", card=card)
    top = pile[-1]
    if top.rank == ACE:
        return Message("Nothing goes on the {top}: aces are low.", top=top)
    said, rank = _TAKES_BLACK if top.red else _TAKES_RED, top.rank - 1
    return Message(said.get(rank, said[None]), card=card, top=top, rank=rank)


def why_not_founded(card: Card, heights: Sequence[int], where: str) -> str:
    """`heights` are those of the foundations of the card's suit, highest first."""
    if card.rank - 1 in heights:
        return ""
    wanted = Card(next(h for h in heights if h < card.rank) + 1, card.suit)
    return Message(_NOT_YET[where], card=card, suit=_SUITS[card.suit], wanted=wanted)


def building(cards: Cards, pile: Cards, verb: str) -> tuple[str, dict[str, Any]]:
    """Gives the kind of deed, such as `moved_run_to_space`, and its facts."""
    kind, facts = verb, dict[str, Any](card=cards[0])
    if others := len(cards) - 1:
        kind, facts["count"] = f"{kind}_run", others
    if pile:
        return kind, facts | {"onto": pile[-1]}
    return f"{kind}_to_space", facts


def playing(move: Move, pile: Callable[[str], Cards], under: Cards) -> tuple[str, dict[str, Any]]:
    """Gives the deed of a play in a Klondike. `under` is the face-down cards that it bares."""
    cards = pile(move.source)[-move.count :]
    kind, facts = "founded", dict[str, Any](card=cards[0])
    if move.target != "f":
        verb = "moved" if move.source in INDEX else "played"
        kind, facts = building(cards, pile(move.target), verb)
    return (f"{kind}_uncovering", facts | {"under": under[-1]}) if under else (kind, facts)
