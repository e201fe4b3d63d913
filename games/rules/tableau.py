"""Piles built down in alternating colours, which both games have."""

from collections.abc import Iterator, Sequence

from games.rules.cards import ACE, KING, SUIT_NAMES, Card, Cards, rank_name
from games.rules.moves import Move

NAMES = tuple(f"t{number}" for number in range(1, 10))
INDEX = {name: index for index, name in enumerate(NAMES)}


def takes(pile: Cards, card: Card, *, kings_only: bool) -> bool:
    if pile:
        return card.builds_on(pile[-1])
    return card.rank == KING or not kings_only


def places(piles: Sequence[Cards], card: Card, *, kings_only: bool) -> list[str]:
    return [NAMES[i] for i, pile in enumerate(piles) if takes(pile, card, kings_only=kings_only)]


def run_moves(
    piles: Sequence[Cards], covered: Sequence[object], *, kings_only: bool
) -> Iterator[Move]:
    """Every move between piles. `covered[i]` is true if pile i has face-down cards."""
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


def why_not_built(pile: Cards, card: Card, *, kings_only: bool) -> str:
    if takes(pile, card, kings_only=kings_only):
        return ""
    if not pile:
        return f"Only a king may fill a space, not the {card.label}."
    top = pile[-1]
    if top.rank == ACE:
        return f"Nothing goes on the {top.label}: aces are low."
    wanted = f"{'black' if top.red else 'red'} {rank_name(top.rank - 1)}"
    return f"The {card.label} can't go on the {top.label}, which takes a {wanted}."


def why_not_founded(card: Card, heights: Sequence[int], where: str) -> str:
    """`heights` are those of the foundations of the card's suit, highest first."""
    if card.rank - 1 in heights:
        return ""
    wanted = Card(next(h for h in heights if h < card.rank) + 1, card.suit)
    suit = SUIT_NAMES[card.suit].capitalize()
    return f"The {card.label} can't go to the {where} yet. {suit} need the {wanted.label} next."


def tell_built(cards: Cards, pile: Cards, verb: str) -> str:
    others = len(cards) - 1
    run = f" with {others} more card{'s' * (others > 1)}" if others else ""
    where = f"on to the {pile[-1].label}" if pile else "into a space"
    return f"{verb} the {cards[0].label}{run} {where}"
