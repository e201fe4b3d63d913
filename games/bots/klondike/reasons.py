"""A hint's reason, in one whole sentence that the player can check against the table."""

from games.bots.klondike.digs import pays_to_dig
from games.bots.klondike.moves import moves_for
from games.bots.klondike.position import Position
from games.bots.klondike.steps import TURN, WASTE, Plan, Step, after, is_safe, steps, waste_steps
from games.bots.klondike.tallies import CARDS
from games.bots.klondike.talon import Talon, stops
from games.rules import Message, Move, View
from games.rules.moves import REDEAL


def reason(move: Move, plan: Plan, view: View, position: Position, talon: Talon) -> Message:
    """Says why to make this move, the first of the plan."""
    first, last = plan[0], plan[-1]
    if first == TURN:
        if len(view.offers) == 1:
            return Message("There is no other move.")
        if pays_to_dig(position, talon) and position.first_pass and waste_steps(position, talon):
            card = view.pile("w").cards[-1]
            return Message("The {card} can wait until you have seen the whole stock.", card=card)
        return Message("No other move looks better for now.")
    if first.turns:
        return _for_turning_to(first, position, talon, view)
    if first.founds and move.target != "f":
        return Message("That frees the {card} for a foundation.", card=CARDS[first.card])
    if last != TURN and any(
        _can_be_made(plan[n:], position, talon, view) for n in range(1, len(plan))
    ):
        return Message("That is worth doing before you move the {card}.", card=CARDS[last.card])
    if len(plan) > 1 and last != TURN:
        return _for_preparing(last, view)
    if first.source >= 0:
        if view.tableau[first.source].hidden:
            return Message("That turns up a face-down card.")
        return Message("That makes a space.")
    if is_safe(first, position, talon):
        return Message("No pile will need it.")
    if first.source != WASTE:
        return Message("It is free to go now.")
    if below := view.pile("w").cards[-2:-1]:
        return Message("That uncovers the {card} in the waste.", card=below[0])
    return Message("That clears the waste.")


def _can_be_made(plan: Plan, position: Position, talon: Talon, view: View) -> bool:
    """Says whether the same cards could go the same ways, from this position."""
    for wanted in plan:
        options = steps(position, talon, takeback=view.options["takeback"] == "on")
        if not (same := [step for step in options if step[:3] == wanted[:3]]):
            return False
        position = after(position, same[0], talon)
    return True


def _for_turning_to(step: Step, position: Position, talon: Talon, view: View) -> Message:
    card = CARDS[step.card]
    soonest = waste_steps(position, talon)[0]
    is_next_pass = view.pile("s").size and REDEAL in moves_for(step, view)
    if soonest.turns and is_next_pass:
        return Message("The {card} comes up after the redeal, and can be played.", card=card)
    if soonest.turns:
        return Message("The {card} is on its way, and can be played.", card=card)
    facts = {"card": card, "top": CARDS[soonest.card]}
    if soonest.card == step.card:
        return Message("The other {card} is on its way, and looks the better one to play.", **facts)
    played = after(position, soonest, talon)
    ways = stops(played.waste, played.stock, talon.draw).values()
    tops = [talon.cards[stop.top] for stop in ways]
    if step.card not in tops:
        return Message("Playing the {top} now would shift the threes and hide the {card}.", **facts)
    if is_next_pass:
        return Message("The {top} can wait. The {card} comes up after the redeal.", **facts)
    return Message("The {card} is on its way, and looks a better play than the {top}.", **facts)


def _for_preparing(step: Step, view: View) -> Message:
    card = CARDS[step.card]
    if step.turns:
        return Message("That is a step towards playing the {card} when it comes up.", card=card)
    if step.source == WASTE:
        return Message("That is a step towards playing the {card} from the waste.", card=card)
    if step.founds:
        return Message("That is a step towards playing the {card} to a foundation.", card=card)
    if view.tableau[step.source].hidden:
        return Message("That is a step towards turning up the card under the {card}.", card=card)
    return Message("That is a step towards making a space where the {card} lies.", card=card)
