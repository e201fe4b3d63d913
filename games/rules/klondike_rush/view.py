"""Klondike Rush's table as one player sees it."""

from collections.abc import Iterator

from games.rules import talon
from games.rules.cards import SUITS, suit_up_to
from games.rules.klondike import about as klondike
from games.rules.klondike_rush.about import PROMPTS
from games.rules.klondike_rush.state import PILES, State
from games.rules.moves import DRAW, REST, Move
from games.rules.view import Pile, Side, View


def seen_from(state: State, me: int, offers: tuple[Move, ...]) -> View:
    sides = tuple(
        Side(tuple(_piles(state, seat, bool(offers) and seat == me)), points, state.activity(seat))
        for seat, points in enumerate(state.points)
    )
    has_a_play = any(not move.verb for move in offers)
    return View(
        (*sides[me].piles, *_foundations(state)),
        options={"seats": str(len(sides)), "draw": "three" if state.draw > 1 else "one"},
        counters={
            "founded": sum(side.points for side in sides),
            "useful_moves": state.useful_moves,
        },
        offers=offers,
        prompt=PROMPTS[sides[me].activity] if offers else "",
        due=() if has_a_play else tuple(move for move in offers if move != REST),
        sides=sides,
    )


def tips(view: View) -> Iterator[str]:
    for move in view.offers:
        if move.target == "f":
            yield "found"
        elif move.target:
            yield "build" if view.pile(move.target).cards else "space"
    if DRAW in view.due:
        yield "turn"
    if REST in view.offers and view.pile("s").remembered:
        yield "rest"


def _piles(state: State, seat: int, to_play: bool) -> Iterator[Pile]:
    own = state.sides[seat]
    yield Pile(
        "s",
        hidden=len(own.stock),
        remembered=own.stock if own.is_turned_over else (),
        tap=own.stock_move if to_play else None,
        purpose=klondike.STOCK,
        tap_label=klondike.TURN_THREE if len(talon.next_drawn(own.stock, state.draw)) == 3 else "",
    )
    movable = int(to_play and bool(own.waste))
    yield Pile("w", own.waste, movable=movable, purpose=klondike.WASTE, spread=state.draw)
    piles = zip(PILES, own.face_up, own.face_down, klondike.PILES, strict=False)
    for name, up, down, purpose in piles:
        yield Pile(name, up, hidden=len(down), movable=len(up) * to_play, purpose=purpose)


def _foundations(state: State) -> Iterator[Pile]:
    for suit in SUITS:
        for seats in (state.foundations[slot] for slot in state.slots_of(suit)):
            cards, purpose = suit_up_to(suit, len(seats)), klondike.FOUNDATIONS[suit]
            yield Pile("f", cards, suit=suit, purpose=purpose, played_by=seats)
