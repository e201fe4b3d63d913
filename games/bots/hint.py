from dataclasses import dataclass

from games.rules import Move


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    reason: str  # a sentence for the player
