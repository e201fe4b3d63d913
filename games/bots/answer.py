from typing import NamedTuple

from games.rules import Move


class Answer(NamedTuple):
    """What a solver found out. With no win and no proof, it doesn't know."""

    win: list[Move] | None
    is_lost: bool = False
