"""A quick, mutable copy of the game, for trying plays out."""

from dataclasses import dataclass
from random import Random

from games.bots.double_solitaire.bits import RANK_STEP, bits, each_card
from games.bots.klondike_for_two.side import KINGS, Side, builders
from games.rules import Card, Move, View
from games.rules.cards import KING
from games.rules.klondike_for_two.state import ALL_CARDS, PILES, THEIR_PILES
from games.rules.moves import DISCARD, DRAW, PASS

# Places 0 to 6 are the mover's piles. OWN is where their turned card or top discard lies.
OWN, FOUNDATION = len(PILES), len(PILES) + 1
Play = tuple[int, int, int]  # from where, to where, which cards


@dataclass(slots=True)
class Table:
    """Side 0 is the viewer's."""

    sides: tuple[Side, Side]
    due: int  # the cards that a foundation takes next
    due_twice: int  # those that both foundations of their suit take
    hand: int
    turn: int
    splits: int
    has_moved: bool  # this turn
    idle: bool
    idle_turns: int

    @staticmethod
    def of(view: View) -> "Table":
        wanted = [Card(f.size + 1, f.suit) for f in view.foundations if f.size < KING]
        return Table(
            sides=(
                _side(view, PILES, "s", "w", "h", theirs=False),
                _side(view, THEIR_PILES, "os", "o", "oh", theirs=True),
            ),
            due=bits(set(wanted)),
            due_twice=bits({card for card in wanted if wanted.count(card) > 1}),
            hand=bits(view.pile("h").cards + view.pile("oh").cards),
            turn=view.counters["holder"],
            splits=view.counters["splits"],
            has_moved=view.counters["moves_made"] > 0,
            idle=bool(view.counters["idle"]),
            idle_turns=view.counters["idle_turns"],
        )

    def copy(self) -> "Table":
        return Table(
            (self.sides[0].copy(), self.sides[1].copy()),
            self.due,
            self.due_twice,
            self.hand,
            self.turn,
            self.splits,
            self.has_moved,
            self.idle,
            self.idle_turns,
        )

    def shuffle_unseen(self, luck: Random) -> None:
        for side in self.sides:
            side.shuffle_unseen(luck)

    def lead(self) -> int:
        """Gives side 0's lead in points. At the end of the game, its sign gives the result."""
        return self.sides[0].founded.bit_count() - self.sides[1].founded.bit_count()

    def own_card(self) -> int:
        """Gives the turned card or, failing that, the top discard. It is 0 if there is neither."""
        discards = self.sides[self.turn].discards
        return self.hand or (discards[-1] if discards else 0)

    def is_over(self) -> bool:
        if self.has_moved:
            return self.sides[self.turn].founded.bit_count() == ALL_CARDS
        return self.cannot_catch_up() or self.idle_turns_left() <= 0

    def wins_by_stopping(self) -> bool:
        """Says whether the mover leads, and the match would end with this turn."""
        leads = self.lead() < 0 if self.turn else self.lead() > 0
        return leads and (self.cannot_catch_up() or (self.idle and self.idle_turns_left() <= 1))

    def idle_turns_left(self) -> int:
        one, other = self.sides
        return 2 * max(one.to_turn.bit_count(), other.to_turn.bit_count()) + 2 - self.idle_turns

    def cannot_catch_up(self) -> bool:
        lead = self.lead()
        return (lead > 0 or self.is_stuck(self.sides[0])) and (
            lead < 0 or self.is_stuck(self.sides[1])
        )

    def is_stuck(self, side: Side) -> bool:
        if (side.stock and not side.knows_stock) or (side.to_turn | side.tops) & self.due:
            return False
        wanted = builders(side.tops)
        if (side.to_turn | side.bottoms) & wanted:
            return False
        if 0 in side.piles and (side.to_turn | side.covers) & KINGS:
            return False
        return not any(
            side.piles[side.place_of(card)] & builders(card) & wanted
            for card in each_card(side.face_up & self.due)
        )

    def is_split(self, play: Play) -> bool:
        source, target, cards = play
        piles = self.sides[self.turn].piles
        return source != OWN and target != FOUNDATION and cards != piles[source]

    def uncovers(self, play: Play) -> int | None:
        """Counts the face-down cards that the play bares. It is None if they stay covered."""
        source, _, cards = play
        side = self.sides[self.turn]
        if source == OWN or cards != side.piles[source]:
            return None
        return len(side.face_down[source])

    def make(self, play: Play | None) -> None:
        """None means carrying on: a draw, a discard or a pass."""
        if play is None:
            self._carry_on()
            return
        source, target, cards = play
        side = self.sides[self.turn]
        self.has_moved = True
        if self.is_split(play):
            self.splits += 1
        else:
            self.idle = False
        if source != OWN:
            side.lift(source, cards)
        else:
            side.to_turn ^= self.hand or side.discards.pop()
            self.hand = 0
        if target != FOUNDATION:
            side.put(target, cards)
            return
        side.founded |= cards
        follower = cards << RANK_STEP
        self.due, self.due_twice = (
            self.due ^ (cards & ~self.due_twice) | follower,
            self.due_twice & ~cards | self.due & follower,
        )

    def _carry_on(self) -> None:
        side = self.sides[self.turn]
        if side.to_turn and not self.hand:
            if not side.stock:
                side.stock, side.discards, side.knows_stock = side.discards[::-1], [], True
            self.hand, self.has_moved = side.stock.pop(), True
            side.unseen &= ~self.hand
            return
        if self.hand:
            side.discards.append(self.hand)
        self.idle_turns = self.idle_turns + 1 if self.idle else 0
        self.hand, self.turn, self.splits = 0, 1 - self.turn, 0
        self.idle, self.has_moved = True, False

    def move(self, play: Play | None) -> Move:
        """Writes a play in the rules' notation."""
        if play is None:
            return DISCARD if self.hand else DRAW if self.sides[self.turn].to_turn else PASS
        source, target, cards = play
        names = (*PILES, "h" if self.hand else "w", "f")
        return Move(names[source], names[target], cards.bit_count())

    def play(self, move: Move) -> Play | None:
        """Reads any legal move, sound or not, as a play."""
        if move.verb:
            return None
        target = FOUNDATION if move.target == "f" else PILES.index(move.target)
        if move.source not in PILES:
            return OWN, target, self.own_card()
        source = PILES.index(move.source)
        cards = list(each_card(self.sides[self.turn].piles[source]))
        return source, target, sum(cards[: move.count])


def _side(view: View, piles: tuple[str, ...], *names: str, theirs: bool) -> Side:
    stock, discards, hand = map(view.pile, names)
    founded = bits(
        card
        for pile in view.foundations
        for card, from_them in zip(pile.cards, pile.from_them, strict=True)
        if from_them == theirs
    )
    return Side.of(list(map(view.pile, piles)), stock, discards, bits(hand.cards), founded)
