"""Klondike for Two's table as one side sees it, and what it points out to a player."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.rules.cards import KING, Card, suit_up_to
from games.rules.klondike.state import foundation_suits
from games.rules.klondike_for_two import about as words
from games.rules.klondike_for_two import sayings
from games.rules.klondike_for_two.state import PILES, THEIR_PILES, State
from games.rules.messages import Message
from games.rules.moves import DISCARD, DRAW, PASS, Move
from games.rules.view import Pile, Purpose, View


def seen_from(state: State, me: int, offers: tuple[Move, ...], is_over: bool) -> View:
    view = View(
        (*_own_piles(state, me, offers), *_their_piles(state, 1 - me), *_foundations(state, me)),
        options={},
        counters={
            "score": state.score(me),
            "their_score": state.score(1 - me),
            "side": me,  # whose pack is on the viewer's side
            "holder": int(state.turn != me),  # of the turn: 0 is the viewer's side
            "moves_made": state.moves_made,
            "splits": state.splits,
            "idle": state.idle,
            "idle_turns": state.idle_turns,
        },
        offers=offers,
        prompt=sayings.prompt(state) if offers else "",
        warning="" if is_over else sayings.warning(state, to_the_mover=bool(offers)),
        due=_due(state, offers),
    )
    return replace(view, prompt=next(_dilemmas(view), view.prompt))


def _dilemmas(view: View) -> Iterator[Message]:
    """Says why a tap on a card that could score will ask where it is to go."""
    for founding in (move for move in view.due if move.target == "f"):
        card = view.pile(founding.source).cards[-1]
        places = sum((m.source, m.count) == (founding.source, 1) for m in view.offers)
        if places > 1 and (follower := waiting_for(view, card)):
            yield Message(
                "Their {follower} is waiting for your {card}. Score with it, or keep it back.",
                follower=follower,
                card=card,
            )


def waiting_for(view: View, card: Card) -> Card | None:
    """Finds the opponent's card that lies ready, and can be founded only after this one."""
    if card.rank == KING or card.rank in _heights(view, card.suit):
        return None
    follower = Card(card.rank + 1, card.suit)
    is_ready = any(view.pile(name).cards[-1:] == (follower,) for name in (*THEIR_PILES, "o"))
    return follower if is_ready else None


def obvious_move(view: View, moves: Sequence[Move]) -> Move | None:
    founding = next((move for move in moves if move.target == "f"), None)
    if not founding:
        # Two cards that take the same one differ only in suit. Cover the one needed later.
        return min(moves, key=lambda move: _height_under(view, move))
    card = view.pile(founding.source).cards[-1]
    return None if len(moves) > 1 and waiting_for(view, card) else founding


def tips(view: View) -> Iterator[str]:
    for move in view.due:
        if move.verb:
            if move != PASS:
                yield "turn" if move == DRAW else "discard"
        elif move.target != "f":
            yield "build" if view.pile(move.target).cards else "space"
        else:
            yield "found"
            if waiting_for(view, view.pile(move.source).cards[-1]):
                yield "hold"


def _own_piles(state: State, me: int, offers: tuple[Move, ...]) -> Iterator[Pile]:
    to_play, holding, discards = bool(offers), DISCARD in offers, state.discards[me]
    yield _stock(state, me, "s", words.STOCK, next((m for m in offers if m in (DRAW, PASS)), None))
    yield Pile(
        "w",
        discards,
        movable=int(to_play and not holding and bool(discards)),
        tap=DISCARD if holding else None,
        purpose=words.DISCARDS,
    )
    yield Pile("h", state.held(me), movable=int(holding), purpose=words.HAND)
    piles = zip(PILES, state.face_up[me], state.face_down[me], words.PILES, strict=True)
    for name, up, down, purpose in piles:
        yield Pile(name, up, hidden=len(down), movable=len(up) * to_play, purpose=purpose)


def _their_piles(state: State, them: int) -> Iterator[Pile]:
    yield _stock(state, them, "os", words.THEIR_STOCK)
    yield Pile("o", state.discards[them], purpose=words.THEIR_DISCARDS)
    yield Pile("oh", state.held(them), purpose=words.THEIR_HAND)
    piles = THEIR_PILES, state.face_up[them], state.face_down[them], words.THEIR_PILES
    for name, up, down, purpose in zip(*piles, strict=True):
        yield Pile(name, up, hidden=len(down), purpose=purpose)


def _foundations(state: State, me: int) -> Iterator[Pile]:
    for suit, seats in zip(foundation_suits(2), state.foundations, strict=True):
        yield Pile(
            "f",
            suit_up_to(suit, len(seats)),
            suit=suit,
            purpose=words.FOUNDATIONS[suit],
            from_them=tuple(seat != me for seat in seats),
        )


def _stock(state: State, seat: int, name: str, purpose: Purpose, tap: Move | None = None) -> Pile:
    stock = state.stocks[seat]
    remembered = stock if state.turned_over[seat] else ()
    return Pile(name, hidden=len(stock), remembered=remembered, tap=tap, purpose=purpose)


def _due(state: State, offers: tuple[Move, ...]) -> tuple[Move, ...]:
    """The useful plays are due, or else the stock. Splits come last, lest they go to and fro."""
    useful = [move for move in offers if not move.verb and state.is_useful(move)]
    founded = {(move.source, move.count) for move in useful if move.target == "f"}
    plain = [
        move
        for move in useful
        if move.target == "f" or not (state.is_split(move) or (move.source, move.count) in founded)
    ]
    return tuple(plain or useful or offers[-1:])


def _heights(view: View, suit: str) -> list[int]:
    return [pile.size for pile in view.foundations if pile.suit == suit]


def _height_under(view: View, move: Move) -> int:
    """Measures how far the foundations have got towards the card that this move covers."""
    if not (cards := view.pile(move.target).cards):
        return 0
    top = cards[-1]
    return max((size for size in _heights(view, top.suit) if size < top.rank), default=0)
