"""Quick players that go by rules of thumb, and never take a card back.

They may be handed a position with every card in sight, but they are fair: they read no face-down
card, and no card of the stock until it has been seen.
"""

from collections.abc import Callable
from random import Random

from games.bots.klondike.position import Position
from games.bots.klondike.steps import (
    BUILT,
    TURN,
    WASTE,
    Plan,
    Step,
    after,
    can_turn,
    is_safe,
    steps,
)
from games.bots.klondike.talon import Talon

# Says what to do next: nothing, when it gives up.
Player = Callable[[Position, Talon], Plan]

# How many positions the steady player looks through for cards that are worth founding.
_FORESIGHT = 6
_SLIPS = 0.1  # the share of plays that are overlooked, or made carelessly


def wins(player: Player, position: Position, talon: Talon) -> bool:
    while not position.is_clear:
        plan = player(position, talon)
        if not plan:
            return False
        for step in plan:
            position = after(position, step, talon)
    return True


def beginner(random: Random) -> Player:
    """Makes any play that it notices, and looks no further ahead in the stock than it must."""

    def play(position: Position, talon: Talon) -> Plan:
        options = steps(position, talon)
        if noticed := [step for step in options if random.random() > _SLIPS]:
            soonest = min(step.turns for step in noticed)
            return (random.choice([step for step in noticed if step.turns == soonest]),)
        return (TURN,) if can_turn(position, talon) else tuple(options[:1])

    return play


def slipping(random: Random) -> Player:
    """Plays steadily, but now and then like a beginner."""
    slip = beginner(random)
    return lambda position, talon: (slip if random.random() < _SLIPS else steady)(position, talon)


def steady(position: Position, talon: Talon) -> Plan:
    """Digs at the deepest pile, builds rather than founds, and founds only to free a card."""
    if plan := _nearest_play(position, talon):
        return plan
    return (TURN,) if can_turn(position, talon) else tuple(steps(position, talon)[:1])


def _nearest_play(start: Position, talon: Talon) -> Plan:
    """Plays a head or a card of the waste, after founding as few built cards as will do."""
    queue: list[tuple[Position, Plan]] = [(start, ())]
    met = set()
    for position, route in queue:
        options = steps(position, talon)
        if plays := [step for step in options if step.source != BUILT]:
            return (*route, max(plays, key=lambda step: _urgency(step, position)))
        for step in options:
            if not route and is_safe(step, position, talon):
                return (step,)
            if len(queue) < _FORESIGHT:
                reached = after(position, step, talon)
                if reached.wanted not in met:
                    met.add(reached.wanted)
                    queue.append((reached, (*route, step)))
    return ()


def _urgency(step: Step, position: Position) -> tuple[int, bool]:
    depth = -step.turns if step.source == WASTE else len(position.piles[step.source])
    return depth, not step.founds
