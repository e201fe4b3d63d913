"""Klondike Rush: two to four race, with a Klondike each and no turns, to shared foundations."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from games.rules import tableau, talon
from games.rules.cards import DECK, SUITS, Card, Cards
from games.rules.contract import Description, Outcome, Rules, first_alone, replacing
from games.rules.klondike.rules import DRAWING
from games.rules.klondike_rush import about as words
from games.rules.klondike_rush.state import PILES, Klondike, State
from games.rules.klondike_rush.view import seen_from, tips
from games.rules.messages import Message
from games.rules.moves import DRAW, REDEAL, REST, Move, Notation
from games.rules.tableau import INDEX
from games.rules.view import Activity, View

# Translators: These three moves are notation, and stay as they are.
EXAMPLES = Message("draw, w-f or t3-t1x4")
NOTATION = Notation(
    sources=[*PILES, "w"],
    targets=[*PILES, "f"],
    verbs=[move.verb for move in (DRAW, REDEAL, REST)],
    shared_sources=["f"],
    seats=4,
    examples=EXAMPLES,
)


class KlondikeRush(Rules[State]):
    key = "klondike-rush"
    name = Message("Klondike Rush")
    version = 1
    seats = 2
    decks = 2
    takes_turns = False
    options = (words.SEATS, DRAWING)
    max_undos = 0
    plays_in_browser = True
    notation = NOTATION
    about = words.ABOUT
    state_type = State

    def seats_for(self, options: Mapping[str, str]) -> int:
        return int(options.get("seats", self.seats))

    def packs(self, options: Mapping[str, str]) -> tuple[Cards, ...]:
        return (DECK,) * self.seats_for(options)

    def _deal(self, deck: Cards, options: Mapping[str, str]) -> State:
        packs = (deck[first : first + len(DECK)] for first in range(0, len(deck), len(DECK)))
        sides = tuple(Klondike(*tableau.lay_out(pack, len(PILES))) for pack in packs)
        foundations = ((),) * len(SUITS) * len(sides)
        return State(sides, foundations, draw=3 if options["draw"] == "three" else 1)

    def load(self, data: Mapping[str, Any]) -> State:
        state = super().load(data)
        return replace(state, sides=tuple(Klondike(*side) for side in state.sides))

    def outcome(self, state: State) -> Outcome | None:
        if len(DECK) in (points := state.points):
            return Outcome(points.index(len(DECK)), "out")
        if any(state.activity(seat) is Activity.PLAYING for seat in range(len(state.sides))):
            return None
        return Outcome(first_alone(self.places(state)), "blocked")

    def places(self, state: State, leavers: Sequence[int] = ()) -> tuple[int, ...]:
        merits = [
            leavers.index(seat) - len(leavers) if seat in leavers else points
            for seat, points in enumerate(state.points)
        ]
        return tuple(1 + sum(other > own for other in merits) for own in merits)

    def points(self, state: State) -> tuple[int, ...]:
        return state.points

    def moves_made(self, state: State, seat: int) -> int:
        return state.sides[seat].moves_made

    def legal_moves(self, state: State) -> list[Move]:
        seats = () if self.outcome(state) else range(len(state.sides))
        return [replace(move, seat=seat) for seat in seats for move in _moves_of(state, seat)]

    def _refusal(self, state: State, move: Move) -> str:
        if move.seat is None or move.seat >= len(state.sides):
            return Message(
                "A move must begin with its seat, from 1 to {last}.", last=len(state.sides)
            )
        own, move = state.sides[move.seat], replace(move, seat=None) if move.verb else move
        if move == REST:
            return Message("You are resting already.") if own.is_resting else ""
        if move == own.stock_move:
            return ""
        if move.verb:
            return talon.why_not_turned(move, own.stock, own.waste, may_redeal=True)
        return _why_not_lifted(own, move) or _why_not_placed(state, own, move)

    def why_too_late(self, state: State, move: Move, founded: int) -> str:
        if move.verb == REST.verb and founded < sum(state.points):
            return Message("Somebody has just scored. Have another look before you rest.")
        return ""

    def _play(self, state: State, move: Move) -> State:
        seat = self.author(state, move)
        own = state.sides[seat]._replace(moves_made=state.sides[seat].moves_made + 1)
        if move.verb:
            return replace(state, sides=replacing(state.sides, seat, _after(own, move, state.draw)))
        cards, is_useful = own.pile(move.source)[-move.count :], not own.is_split(move)
        own = _lifted(own, move)._replace(is_resting=own.is_resting and not is_useful)
        if move.target != "f":
            built = own.pile(move.target) + cards
            own = own._replace(face_up=replacing(own.face_up, INDEX[move.target], built))
        sides, useful_moves = replacing(state.sides, seat, own), state.useful_moves + is_useful
        state = replace(state, sides=sides, useful_moves=useful_moves)
        return _founded(state, cards[0], seat) if move.target == "f" else state

    def describe(self, state: State, move: Move) -> Description:
        own = state.sides[self.author(state, move)]
        if move.verb == DRAW.verb:
            kind, facts = talon.drawing(talon.next_drawn(own.stock, state.draw))
            return self.tell(kind, **facts, reveals=not own.stock_is_seen)
        if move.verb:
            return self.tell("rested" if move.verb == REST.verb else "redealt")
        kind, facts = tableau.playing(move, own.pile, own.under(move))
        return self.tell(kind, **facts, reveals=bool(own.under(move)))

    def view(self, state: State, seat: int | None) -> View:
        offers = () if seat is None or self.outcome(state) else _moves_of(state, seat)
        return seen_from(state, seat or 0, offers)

    def obvious_move(self, view: View, moves: Sequence[Move]) -> Move | None:
        """There is no time to ask in a race, and the first is the foundation if there is one."""
        return moves[0]

    def tips(self, view: View) -> Sequence[str]:
        return list(tips(view))

    def is_final(self, move: Move) -> bool:
        return True


def _moves_of(state: State, seat: int) -> tuple[Move, ...]:
    own = state.sides[seat]
    verbs = filter(None, (own.stock_move, None if own.is_resting else REST))
    return (*state.plays(seat), *verbs)


def _after(own: Klondike, verb: Move, step: int) -> Klondike:
    if verb.verb == REST.verb:
        return own._replace(is_resting=True)
    if own.stock:
        waste = own.waste + talon.next_drawn(own.stock, step)
        return own._replace(stock=own.stock[:-step], waste=waste)
    return own._replace(stock=own.waste[::-1], waste=(), is_turned_over=True)


def _lifted(own: Klondike, move: Move) -> Klondike:
    if move.source == "w":
        return own._replace(waste=own.waste[:-1])
    index = INDEX[move.source]
    down, up = tableau.without_top(own.face_down[index], own.face_up[index], move.count)
    return own._replace(
        face_down=replacing(own.face_down, index, down), face_up=replacing(own.face_up, index, up)
    )


def _founded(state: State, card: Card, seat: int) -> State:
    slot = state.slots_of(card.suit)[state.heights(card.suit).index(card.rank - 1)]
    return replace(
        state,
        foundations=replacing(state.foundations, slot, (*state.foundations[slot], seat)),
        sides=tuple(side._replace(is_resting=False) for side in state.sides),
    )


def _why_not_lifted(own: Klondike, move: Move) -> str:
    if move.source == "f":
        return tableau.NEVER_BACK
    return tableau.why_not_lifted(own.pile(move.source), move)


def _why_not_placed(state: State, own: Klondike, move: Move) -> str:
    card = own.pile(move.source)[-move.count]
    if move.target != "f":
        return tableau.why_not_moved(card, move, own.pile(move.target), bool(own.under(move)))
    if state.can_found(card):
        return ""
    # Of the foundations that have this card, the lowest is the likeliest to have had it last.
    taken = [state.foundations[slot] for slot in state.slots_of(card.suit)]
    latest = min((seats for seats in taken if len(seats) >= card.rank), key=len, default=())
    if latest and len(latest) <= card.rank + 1 and (seat := latest[card.rank - 1]) != move.seat:
        player = Message("Player {number}", number=seat + 1)
        return Message("{player} got there first.", player=player, seat=seat)
    return tableau.why_not_founded(card, state.heights(card.suit), "foundations")
