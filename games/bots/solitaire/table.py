"""A quick, mutable copy of the game, for trying plays out.

It knows only the plays that get somewhere. The one kind of split among them uncovers a card for
the aces, and no run is moved on to such a card, so no sequence of its plays goes round in circles.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from games.bots.solitaire.bits import BIT, BUILDERS, LOADS, RANK_STEP, bits
from games.rules import Move, View
from games.rules.cards import DECK, KING, Card
from games.rules.double_solitaire import FIELD, MAX_SPLITS
from games.rules.moves import DISCARD, DRAW

# Places 0 to 3 are the field. OWN is the turned card or, failing that, the top discard.
OWN, ACES, OPPONENT = 4, 5, 6
PILES = range(len(FIELD))
Play = tuple[int, int, int]  # from where, to where, which cards

_TARGETS = dict(enumerate(FIELD)) | {ACES: "f", OPPONENT: "o"}


@dataclass(slots=True)
class Table:
    """Seat 0 is the viewer's side. Cards and field piles are numbers; see `bits`."""

    strict: bool
    loads: dict[int, int]
    field: list[int]
    due: int  # the cards that the aces take next
    stocks: list[list[int]]
    discards: list[list[int]]
    unseen: list[int]  # the seats whose stocks are a guess
    hand: int
    turn: int
    splits: int

    @staticmethod
    def of(view: View) -> "Table":
        """The table in view, with the cards that nobody has seen dealt out in order."""
        stocks = view.pile("s"), view.pile("os")
        seen = {card for pile in view.piles for card in pile.cards + pile.remembered}
        guesses = (card for card in DECK if card not in seen)
        return Table(
            strict=view.options["plays"] == "strict",
            loads=LOADS[view.options["loading"]],
            field=[bits(pile.cards) for pile in view.tableau],
            due=bits(Card(p.size + 1, p.suit) for p in view.foundations if p.size < KING),
            stocks=[
                [BIT[card] for card in p.remembered or [next(guesses) for _ in range(p.hidden)]]
                for p in stocks
            ],
            discards=[[BIT[card] for card in view.pile(name).cards] for name in ("w", "o")],
            unseen=[seat for seat, p in enumerate(stocks) if p.hidden and not p.remembered],
            hand=bits(view.pile("h").cards),
            turn=view.counters["holder"],
            splits=view.counters["splits"],
        )

    def copy(self) -> "Table":
        return Table(
            self.strict,
            self.loads,
            self.field[:],
            self.due,
            [stock[:] for stock in self.stocks],
            [pile[:] for pile in self.discards],
            self.unseen,
            self.hand,
            self.turn,
            self.splits,
        )

    def shuffle_unseen(self, luck: Random) -> None:
        cards = [card for seat in self.unseen for card in self.stocks[seat]]
        luck.shuffle(cards)
        for seat in self.unseen:
            size = len(self.stocks[seat])
            self.stocks[seat], cards = cards[:size], cards[size:]

    def cards_left(self, seat: int) -> int:
        held = seat == self.turn and self.hand != 0
        return len(self.stocks[seat]) + len(self.discards[seat]) + held

    def plays(self) -> Iterator[Play]:
        """The legal plays that get somewhere, best first by rule of thumb."""
        field, due = self.field, self.due
        mine, theirs = self.discards[self.turn], self.discards[1 - self.turn]
        own = self.hand or (mine[-1] if mine else 0)
        tops = [pile & -pile for pile in field]
        space = field.index(0) if 0 in field else None
        loadable = theirs and own & self.loads[theirs[-1]]
        if loadable and not self.strict:
            yield OWN, OPPONENT, own
        if own & due:
            yield OWN, ACES, own
            if self.strict:
                own = 0
        placed = False
        for target in PILES:
            if own & BUILDERS[tops[target]]:
                placed = True
                yield OWN, target, own
        for source in PILES:
            if tops[source] & due:
                yield source, ACES, tops[source]
        for target in PILES:
            if not tops[target] & due:
                wanted = BUILDERS[tops[target]]
                for source in PILES:
                    pile = field[source]
                    if (pile & wanted) * 2 > pile:
                        yield source, target, pile
        if self.splits < MAX_SPLITS:
            for source in PILES:
                buried = field[source] & due & ~tops[source]
                while buried:
                    card = buried & -buried
                    buried ^= card
                    run = field[source] & (card - 1)
                    for target in PILES:
                        if (run & BUILDERS[tops[target]]) * 2 > run and not tops[target] & due:
                            yield source, target, run
                    if space is not None:
                        yield source, space, run
        if own and space is not None:
            yield OWN, space, own
        elif own and loadable and self.strict and not placed:
            yield OWN, OPPONENT, own

    def is_split(self, play: Play) -> bool:
        source, target, cards = play
        return source != OWN and target != ACES and cards != self.field[source]

    def make(self, play: Play) -> None:
        source, target, cards = play
        if source != OWN:
            self.splits += self.is_split(play)
            self.field[source] ^= cards
        elif self.hand:
            self.hand = 0
        else:
            self.discards[self.turn].pop()
        if target == ACES:
            self.due ^= cards | cards << RANK_STEP
        elif target == OPPONENT:
            self.discards[1 - self.turn].append(cards)
        else:
            self.field[target] |= cards

    def carry_on(self) -> None:
        """Discard the turned card, or turn one."""
        turn = self.turn
        if self.hand:
            self.discards[turn].append(self.hand)
            self.hand, self.turn, self.splits = 0, 1 - turn, 0
            return
        if not self.stocks[turn]:
            self.stocks[turn], self.discards[turn] = self.discards[turn][::-1], []
        self.hand = self.stocks[turn].pop()

    def move(self, play: Play | None) -> Move:
        """A play in the rules' notation. None is carrying on."""
        if play is None:
            return DISCARD if self.hand else DRAW
        source, target, cards = play
        own = "h" if self.hand else "w"
        return Move(own if source == OWN else FIELD[source], _TARGETS[target], cards.bit_count())
