"""Klondike for Two: a pack and a Klondike each, and shared foundations. A card on them scores."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from games.rules import tableau
from games.rules.cards import DECK, SUITS, Cards
from games.rules.contract import Aid, Description, Outcome, Rules, replacing
from games.rules.double_solitaire.rules import FORCED, SKIP
from games.rules.klondike_for_two import about as words
from games.rules.klondike_for_two import sayings
from games.rules.klondike_for_two.state import ALL_CARDS, PILES, THEIR_PILES, State
from games.rules.klondike_for_two.view import obvious_move, seen_from, tips
from games.rules.messages import Message
from games.rules.moves import DISCARD, DRAW, EXAMPLES, PASS, REDEAL, Move, Notation
from games.rules.tableau import INDEX
from games.rules.view import View

# It reads moves that are never legal, so that their refusals can say why.
NOTATION = Notation(
    sources=[*PILES, "h", "w", *THEIR_PILES, "o", "oh"],
    targets=[*PILES, "f", *THEIR_PILES, "o", "oh"],
    verbs=[move.verb for move in (DRAW, DISCARD, PASS, REDEAL)],
    shared_sources=["f"],
    examples=EXAMPLES,
)


class KlondikeForTwo(Rules[State]):
    key = "klondike-for-two"
    name = Message("Klondike for Two")
    version = 1
    seats = 2
    decks = 2
    options = ()
    max_undos = 20
    reveals_are_final = True
    notation = NOTATION
    about = words.ABOUT
    state_type = State

    def packs(self, options: Mapping[str, str]) -> tuple[Cards, ...]:
        return DECK, DECK

    def _deal(self, deck: Cards, options: Mapping[str, str]) -> State:
        sides = [tableau.lay_out(pack, len(PILES)) for pack in (deck[:ALL_CARDS], deck[ALL_CARDS:])]
        face_down, face_up, stocks = zip(*sides, strict=True)
        return State(face_down, face_up, stocks)

    def turn(self, state: State) -> int:
        return state.turn

    def outcome(self, state: State) -> Outcome | None:
        if state.score(state.turn) == ALL_CARDS:
            return Outcome(state.turn, "out")
        # Blocking is judged as a turn ends, which is before the next one's first move.
        if state.moves_made:
            return None
        lead = state.score(0) - state.score(1)
        leader = int(lead < 0) if lead else None
        if state.cannot_catch_up():
            return Outcome(leader, "blocked")
        return Outcome(leader, "idle") if state.idle_turns_left() <= 0 else None

    def legal_moves(self, state: State) -> list[Move]:
        return [] if self.outcome(state) else [*state.plays(), state.stock_move]

    def _refusal(self, state: State, move: Move) -> str:
        if move.verb:
            return sayings.why_not_now(state, move)
        return sayings.why_not_lifted(state, move) or sayings.why_not_placed(state, move)

    def _play(self, state: State, move: Move) -> State:
        if move.verb:
            return _drawn(state) if move == DRAW else _handed_over(state)
        is_split = state.is_split(move)
        cards = state.pile(move.source)[-move.count :]
        return replace(
            _placed(_lifted(state, move), cards, move.target),
            moves_made=state.moves_made + 1,
            splits=state.splits + is_split,
            idle=state.idle and is_split,
        )

    def describe(self, state: State, move: Move) -> Description:
        if move == DRAW:
            stock = state.stocks[state.turn]
            card = stock[-1] if stock else state.pile("w")[0]
            unseen = bool(stock) and not state.turned_over[state.turn]
            return self.tell("turned" if stock else "turned_over", card=card, reveals=unseen)
        if move.verb:
            return self.tell("discarded", card=state.hand[0]) if state.hand else self.tell("passed")
        kind, facts = tableau.playing(move, state.pile, state.under(move))
        return self.tell(kind, **facts, reveals=bool(state.under(move)))

    def view(self, state: State, seat: int | None) -> View:
        legal = tuple(self.legal_moves(state))
        offers = legal if seat == state.turn else ()
        return seen_from(state, seat or 0, offers, is_over=not legal)

    def obvious_move(self, view: View, moves: Sequence[Move]) -> Move | None:
        return obvious_move(view, moves)

    def tips(self, view: View) -> Sequence[str]:
        return list(tips(view))

    def standing(self, view: View) -> str:
        return Message(
            "{count} point, to their {theirs}",
            "{count} points, to their {theirs}",
            count=view.counters["score"],
            theirs=view.counters["their_score"],
        )

    def points(self, state: State) -> tuple[int, ...]:
        return state.score(0), state.score(1)

    def is_final(self, move: Move) -> bool:
        # A draw shows a card, and the other verbs hand over the turn.
        return bool(move.verb)

    def can_be_rated(self, options: Mapping[str, str]) -> bool:
        return True

    def aids(self, options: Mapping[str, str]) -> tuple[Aid, ...]:
        return SKIP, FORCED

    def automatic_move(self, state: State, aids: Collection[str], follows_one: bool) -> Move | None:
        if not (aids and (moves := self.legal_moves(state))):
            return None
        *plays, verb = moves
        if FORCED.key in aids and not plays:
            return verb
        drawn_for_them = state.moves_made == 1 and follows_one and state.hand
        is_skipping = SKIP.key in aids and (state.moves_made == 0 or drawn_for_them)
        return verb if is_skipping and not any(map(state.is_useful, plays)) else None


def _drawn(state: State) -> State:
    me = state.turn
    stock = state.stocks[me]
    if not stock:
        stock = state.discards[me][::-1]
        state = replace(
            state,
            discards=replacing(state.discards, me, ()),
            turned_over=replacing(state.turned_over, me, True),
        )
    stocks = replacing(state.stocks, me, stock[:-1])
    return replace(state, stocks=stocks, hand=stock[-1:], moves_made=state.moves_made + 1)


def _handed_over(state: State) -> State:
    return replace(
        state,
        discards=replacing(state.discards, state.turn, state.pile("w") + state.hand),
        hand=(),
        turn=1 - state.turn,
        moves_made=0,
        splits=0,
        idle=True,
        idle_turns=state.idle_turns + 1 if state.idle else 0,
    )


def _lifted(state: State, move: Move) -> State:
    me = state.turn
    if move.source == "h":
        return replace(state, hand=())
    if move.source == "w":
        return replace(state, discards=replacing(state.discards, me, state.pile("w")[:-1]))
    index, downs, ups = INDEX[move.source], state.face_down[me], state.face_up[me]
    down, up = tableau.without_top(downs[index], ups[index], move.count)
    return replace(
        state,
        face_down=replacing(state.face_down, me, replacing(downs, index, down)),
        face_up=replacing(state.face_up, me, replacing(ups, index, up)),
    )


def _placed(state: State, cards: Cards, target: str) -> State:
    me = state.turn
    if target == "f":
        rank, suit = cards[0]
        slot = 2 * SUITS.index(suit) + state.heights(suit).index(rank - 1)
        foundation = (*state.foundations[slot], me)
        return replace(state, foundations=replacing(state.foundations, slot, foundation))
    piles = replacing(state.face_up[me], INDEX[target], state.pile(target) + cards)
    return replace(state, face_up=replacing(state.face_up, me, piles))
