"""How promising a position looks to a player who cannot see the face-down cards."""

from games.bots.klondike.position import Position, founded


def prospects(position: Position, talon: bytes) -> float:
    piles = sum(3 * len(pile) + 0.1 * len(pile) ** 2 for pile in position.piles)
    unplayed = (position.waste | position.stock).bit_count()
    return 0.05 * founded(position.wanted) - piles - unplayed
