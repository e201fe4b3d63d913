"""What Klondike for Two says of a position: what to do next, and why a move is refused."""

from games.rules import tableau
from games.rules.klondike_for_two.state import MAX_SPLITS, PILES, State
from games.rules.messages import Message
from games.rules.moves import DISCARD, DRAW, PASS, REDEAL, Move

WARN_WITHIN = 10  # idle turns of a blocked ending
WARN_WITHIN_SPLITS = 5


def prompt(state: State) -> str:
    plays = list(filter(state.is_useful, state.plays()))
    if state.hand:
        card = state.hand[0]
        if any(move.source == "h" for move in plays):
            return Message("Play the {card}, or discard it to end your turn.", card=card)
        if plays:
            return Message("Move a card on the table, or discard the {card}.", card=card)
        return Message("The {card} fits nowhere. Discard it.", card=card)
    if state.stock_move == PASS:
        if plays:
            return Message("Move a card, or end your turn.")
        return Message("You have no cards left to turn. End your turn.")
    if plays:
        return Message("Move a card, or turn one from your stock.")
    return Message("Turn a card from your stock.")


def warning(state: State, *, to_the_mover: bool) -> str:
    if state.cannot_catch_up():
        if state.score(0) == state.score(1):
            return Message("Neither player has a useful move, so this turn may be the last.")
        if to_the_mover and state.score(state.turn) > state.score(1 - state.turn):
            return Message("They have no useful move. End your turn now, and you win.")
        if to_the_mover:
            return Message("You are behind with no useful move, so this turn may be the last.")
        return Message("The player who is behind has no useful move, so this turn may be the last.")
    turns = state.idle_turns_left()
    if state.idle and turns <= (WARN_WITHIN if state.idle_turns else 2):
        return Message(
            "The match ends with this turn unless a card is played. The higher score wins.",
            "The match ends in {count} turns unless a card is played. The higher score wins.",
            count=max(turns, 1),
        )
    if state.splits >= MAX_SPLITS:
        return Message("Part of a pile can't be moved again this turn.")
    if state.splits >= MAX_SPLITS - WARN_WITHIN_SPLITS:
        return Message(
            "Part of a pile can be moved only once more this turn.",
            "Part of a pile can be moved only {count} more times this turn.",
            count=MAX_SPLITS - state.splits,
        )
    return ""


def why_not_now(state: State, verb: Move) -> str:
    if verb == state.stock_move:
        return ""
    if verb == REDEAL:
        return Message("Your discards turn over by themselves when your stock runs out.")
    if state.hand and verb == DRAW:
        return Message(
            "Play or discard the {card} before you turn another card.", card=state.hand[0]
        )
    if state.hand:
        return Message("To end your turn, discard the {card}.", card=state.hand[0])
    if state.stock_move == PASS:
        return Message("You have no cards left to turn. Pass to end your turn.")
    if verb == DISCARD:
        return Message("Turn a card from your stock first.")
    return Message("You still have cards to turn. Turn one, and discard it to end your turn.")


def why_not_lifted(state: State, move: Move) -> str:
    if move.source == "f":
        return tableau.NEVER_BACK
    if move.source not in (*PILES, "h", "w"):
        return Message("You can move only your own cards.")
    if move.source == "w" and state.hand:
        return Message("Your discard pile is closed while you hold the {card}.", card=state.hand[0])
    return tableau.why_not_lifted(state.pile(move.source), move)


def why_not_placed(state: State, move: Move) -> str:
    card = state.pile(move.source)[-move.count]
    if move.target == "f":
        return tableau.why_not_founded(card, state.heights(card.suit), "foundations")
    if move.target not in PILES:
        return Message("You can play only on your own piles and on the foundations.")
    if reason := tableau.why_not_moved(
        card, move, state.pile(move.target), bool(state.under(move))
    ):
        return reason
    if state.is_split(move) and state.splits >= MAX_SPLITS:
        return Message(
            "You have moved part of a pile {limit} times this turn, which is the limit.",
            limit=MAX_SPLITS,
        )
    return ""
