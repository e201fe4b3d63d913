"""How far a position looks from a win, to a player who sees every card."""

from games.bots.klondike.position import Position, founded


class Distance:
    def __init__(self, talon: bytes) -> None:
        self.talon = talon

    def __call__(self, position: Position) -> float:
        piles = sum(3 * len(pile) + 0.1 * len(pile) ** 2 for pile in position.piles)
        unplayed = (position.waste | position.stock).bit_count()
        return piles + unplayed - 0.05 * founded(position.wanted)
