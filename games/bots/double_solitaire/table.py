"""A quick, mutable copy of the game, for trying plays out.

It knows only the plays that get somewhere. The one kind of split among them uncovers a card for
the aces, and no run is moved on to such a card, so no sequence of its plays goes round in circles.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from games.bots.double_solitaire.bits import ANY_CARD, BIT, BUILDERS, LOADS, RANK_STEP, bits, leads
from games.rules import Move, View
from games.rules.cards import KING, Card
from games.rules.double_solitaire.state import DECKS, FIELD, MAX_SPLITS
from games.rules.moves import DISCARD, DRAW

# Places 0 to 3 are the field. OWN is where `Table.own_card` lies.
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
    has_moved: bool  # this turn
    idle: bool
    idle_turns: int

    @staticmethod
    def of(view: View) -> "Table":
        """Copies the table in view, with the cards that nobody has seen dealt out in order."""
        stocks = view.pile("s"), view.pile("os")
        seen = {card for pile in view.piles for card in pile.cards + pile.remembered}
        guesses = (card for card in DECKS[view.options["length"]] if card not in seen)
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
            has_moved=view.counters["moves_made"] > 0,
            idle=bool(view.counters["idle"]),
            idle_turns=view.counters["idle_turns"],
        )

    def copy(self) -> "Table":
        return replace(
            self,
            field=self.field[:],
            stocks=[stock[:] for stock in self.stocks],
            discards=[pile[:] for pile in self.discards],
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

    def lead(self) -> int:
        """Counts how many fewer cards seat 0 has. At the end, its sign gives the result."""
        return self.cards_left(1) - self.cards_left(0)

    def is_over(self) -> bool:
        if self.strict and all(self.stocks):  # the usual case, answered cheaply
            return False
        left = self.cards_left(0), self.cards_left(1)
        blocked = not self.strict and self.idle_turns >= 2 * max(left) and not self.has_moved
        return blocked or 0 in left

    def own_card(self) -> int:
        """Gives the turned card or, failing that, the top discard. It is 0 if there is neither."""
        discards = self.discards[self.turn]
        return self.hand or (discards[-1] if discards else 0)

    def loadable(self) -> int:
        """Gives the cards that the opponent's pile takes."""
        theirs = self.discards[1 - self.turn]
        return self.loads[theirs[-1]] if theirs else 0

    def plays(self) -> Iterator[Play]:
        """Lists the sound plays, best first by rule of thumb.

        In simulated games the order moved the win rate by under a point. What counts is taking
        a split that costs no space (12 points), and leaving one that does (7 to 11).
        """
        field, due, own = self.field, self.due, self.own_card()
        loadable = own & self.loadable()
        if loadable and not self.strict:
            yield OWN, OPPONENT, own
        if own & due:
            yield OWN, ACES, own
            if self.strict:
                own = loadable = 0

        takes = [0] * len(field)  # nothing, for a card that is due: no run is moved on to one
        wanted = built_on = 0
        for place, pile in enumerate(field):
            top = pile & -pile
            builders = BUILDERS[top]
            built_on |= builders
            if top & due:
                if own & builders:  # now or never
                    yield OWN, place, own
                yield place, ACES, top
            else:
                takes[place] = builders
                wanted |= builders
        if own & wanted:
            yield from ((OWN, place, own) for place in PILES if own & takes[place])

        for source, pile in enumerate(field):
            if leads(wanted, pile):
                yield from ((source, place, pile) for place in PILES if leads(takes[place], pile))
        for source, run in self._runs_on_due_cards():
            yield from ((source, place, run) for place in PILES if leads(takes[place], run))

        if own and 0 in field:
            yield OWN, field.index(0), own
        elif loadable and self.strict and not own & built_on:
            yield OWN, OPPONENT, own

    def choices(self) -> list[Play | None]:
        """Lists what is worth weighing, the rule of thumb's pick first. None means carrying on."""
        plays = list(self.plays())
        choices: list[Play | None] = [*plays]
        # In free play, declining a play would look like missing it.
        if not plays or (self.strict and not any(map(self._is_owed, plays))):
            choices.append(None)
        # Spending a space on a split, not on a card of your own, is usually a bad bargain.
        if 0 in self.field:
            space = self.field.index(0)
            choices += [(source, space, run) for source, run in self._runs_on_due_cards()]
        return choices

    def _runs_on_due_cards(self) -> list[tuple[int, int]]:
        """Finds each run, with its pile, that may be split off to uncover a card for the aces."""
        runs = []
        if self.splits < MAX_SPLITS:
            for source, pile in enumerate(self.field):
                buried = pile & (pile - 1) & self.due
                while buried:
                    card = buried & -buried
                    buried ^= card
                    runs.append((source, pile & (card - 1)))
        return runs

    def _is_owed(self, play: Play) -> bool:
        loads_a_discard = play[1] == OPPONENT and not self.hand
        return not (loads_a_discard or self.is_split(play))

    def is_split(self, play: Play) -> bool:
        source, target, cards = play
        return source != OWN and target != ACES and cards != self.field[source]

    def make(self, play: Play | None) -> None:
        if play is None:
            self._carry_on()
            return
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
            self.idle = False
        elif target == OPPONENT:
            self.discards[1 - self.turn].append(cards)
        else:
            self.field[target] |= cards
            self.idle &= source != OWN
        self.has_moved = True

    def skip_to_a_play(self) -> None:
        """With no play open, draw and discard until somebody's card plays, or the game blocks."""
        wanted = self.due
        for pile in self.field:
            wanted |= BUILDERS[pile & -pile] if pile else ANY_CARD
        self._carry_on()
        loads = self.loads is not LOADS["off"]
        while not self.own_card() & (wanted | self.loadable() if loads else wanted):
            if not (self.strict or self.hand) and self.is_over():
                return
            self._carry_on()

    def _carry_on(self) -> None:
        """Discard the turned card, or turn one."""
        turn = self.turn
        if self.hand:
            self.discards[turn].append(self.hand)
            self.idle_turns = self.idle_turns + 1 if self.idle else 0
            self.hand, self.turn, self.splits = 0, 1 - turn, 0
            self.idle, self.has_moved = True, False
            return
        if not self.stocks[turn]:
            self.stocks[turn], self.discards[turn] = self.discards[turn][::-1], []
        self.hand, self.has_moved = self.stocks[turn].pop(), True

    def move(self, play: Play | None) -> Move:
        """Writes a play in the rules' notation. None means carrying on."""
        if play is None:
            return DISCARD if self.hand else DRAW
        source, target, cards = play
        own = "h" if self.hand else "w"
        return Move(own if source == OWN else FIELD[source], _TARGETS[target], cards.bit_count())

    def play(self, move: Move) -> Play | None:
        """Reads any legal move, sound or not, as a play."""
        if move.verb:
            return None
        target = next(place for place, name in _TARGETS.items() if name == move.target)
        if move.source not in FIELD:
            return OWN, target, self.own_card()
        source = FIELD.index(move.source)
        rest = self.field[source]
        for _ in range(move.count):
            rest &= rest - 1
        return source, target, self.field[source] ^ rest
