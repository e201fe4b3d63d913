"""A view of a game, made ready to draw. Play, watching, replay and the rules pages all use it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

from django.contrib.staticfiles import finders
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from games.bots.catalogue import BOTS
from games.matches.queries.log import Moved
from games.matches.queries.results import name_for
from games.matches.screens.markup import attributes
from games.models import Match, Seat
from games.rules import GAMES, Card, Message, Move, Pile, Rules, View
from games.rules.about import Verb
from games.rules.messages import YOU
from games.rules.view import Purpose, Role

ANYWHERE = "*"  # in a move, where the browser puts the name of a pile that was not on offer
UNSEEN = "?"
STAND_INS = (("JS", "sky"), ("JH", "rose"), ("JC", "mint"), ("JD", "amber"))  # faces, by seat
COMPUTERS_FACE = "computer"
DEPTHS = (7, 10, 13, 16, 19, 22)  # felt.css has a rule for each


@dataclass(frozen=True)
class Grip:
    """A card that can be picked up, with those on top of it."""

    pick: str  # names it in an address: t3x2, w, f5H
    to: str = ""  # the keys of the piles to offer for it, the most obvious first
    moves: str = ""  # the move to each of those
    elsewhere: str = ""  # the move to any other, which the server will refuse with a reason
    hinted: bool = False
    tap: str = ""  # the key of the pile to which one tap sends it
    is_next: bool = False


class Mark(NamedTuple):
    """Part of a move that a review points to: the card that goes, or where it goes."""

    look: str
    depth: int = 1  # from the top. An empty pile is marked itself.


@dataclass(frozen=True)
class Spot:
    """A pile and all that its markup depends on, so that the markup can be cached."""

    key: str  # the pile's name; those that share one are numbered
    pile: Pile
    purpose: Purpose
    grips: tuple[Grip, ...]  # of the top cards, lowest first
    tap: Verb | None = None
    picked: int = 0  # how many of the top cards are picked up
    place: str = ""  # the move that puts the picked cards here
    lit: bool = False
    hinted: bool = False  # the hint is to move here, or to tap it
    tap_is_barred: bool = False  # it is no button then, but still goes to the server for the reason
    is_next: bool = False
    changed: tuple[Card, ...] = ()
    takes_cards: bool = True  # putting a card here is a move, even if a forbidden one
    marks: tuple[Mark, ...] = ()

    @property
    def coming(self) -> str:
        """Lists the cards that taps will turn, with UNSEEN for any that nobody has seen."""
        if self.tap_is_barred or not (self.tap and self.tap.turns_a_card):
            return ""
        return " ".join(map(str, self.pile.remembered[::-1] or [UNSEEN] * (self.pile.hidden or 1)))


class Player(NamedTuple):
    seat: int
    name: str
    likeness: tuple[str, str]
    has_left: bool = False


def player_at(seat: Seat, viewer: Seat | None, *, in_play: bool = False) -> Player:
    """Somebody who is shown under another name doesn't get their own face either."""
    own = seat.user.likeness if seat.user and not seat.typed_name else None
    own = (COMPUTERS_FACE, STAND_INS[seat.number][1]) if seat.level else own
    return Player(
        seat.number,
        name_for(seat, viewer),
        own or STAND_INS[seat.number],
        in_play and bool(seat.left),
    )


def pick_of(move: Move) -> str:
    return f"{move.source}{move.card or ''}" + (f"x{move.count}" if move.count > 1 else "")


@cache
def stylesheets_of(game: str) -> list[str]:
    layout = (game in GAMES and GAMES[game].layout) or game
    own = (f"css/{layout}.css", f"css/{layout}-players.css")
    return [name for name in own if finders.find(name)] or ["css/plain.css"]


@dataclass
class Felt:
    rules: Rules[Any]
    view: View
    near: str  # the names of the players at the bottom and the top
    far: str = ""
    far_is_here: bool = False
    picked: str = ""  # only without JavaScript, where picking a card is a request
    near_helper: str = ""
    far_helper: str = ""
    hint: Move | None = None
    changed: frozenset[Moved] = frozenset()  # since the viewer's last move
    marks: dict[str, list[Mark]] = field(default_factory=dict)  # by the key of the pile
    players: Sequence[Player] = ()  # by seat
    near_seat: int = 0

    @property
    def template(self) -> list[str]:
        """Picks the first of these templates that exists."""
        return [
            f"games/boards/{self.rules.layout or self.rules.key}.html",
            "games/boards/plain.html",
        ]

    @property
    def attributes(self) -> SafeString:
        return attributes(
            {
                # A screen reader hands the keys over within a toolbar, and can still read it all.
                "role": "toolbar",
                "data-points-out-plays": self.view.points_out_plays,
                "data-depth": _depth([self.tableau]),
                "data-first": next((str(move) for move in self.view.due if not move.verb), False),
            }
        )

    @property
    def near_player(self) -> Player:
        return self.players[self.near_seat]

    @property
    def far_player(self) -> Player:
        return self.players[self.near_seat - 1]

    @property
    def their_depth(self) -> str:
        return _depth([self.their_tableau])

    @property
    def depth_in_two_rows(self) -> str:
        half = (len(self.tableau) + 1) // 2
        return _depth([self.tableau[:half], self.tableau[half:]])

    @cached_property
    def spots(self) -> dict[str, Spot]:
        places = {key: str(move) for key, move in self._offered[self.picked]}
        hinted = self._targets(self.hint) if self.hint and not self.hint.verb else []
        spots = {}
        for key, pile in self._piles.items():
            grips = tuple(map(self._grip, self._lifts(key, pile))) if pile.movable else ()
            picks = [grip.pick for grip in grips]
            spots[key] = Spot(
                key,
                pile,
                pile.purpose or Purpose(pile.role, pile.name.capitalize(), theirs=pile.theirs),
                grips,
                tap=self._tap(pile),
                picked=len(picks) - picks.index(self.picked) if self.picked in picks else 0,
                place=places.get(key, ""),
                lit=key in places and self.view.points_out_plays,
                hinted=key in hinted or bool(pile.tap and pile.tap == self.hint),
                tap_is_barred=pile.tap not in self.view.offers,
                takes_cards=pile.name in self.rules.notation.targets,
                is_next=pile.tap in self.view.due,
                changed=self._changed_on(pile),
                marks=tuple(self.marks.get(key, ())),
            )
        return spots

    def _changed_on(self, pile: Pile) -> tuple[Card, ...]:
        """With a pack each, a card has a twin, and only its owner can have moved it."""
        if not self.changed:
            return ()
        owners = pile.from_them or (pile.theirs,) * len(pile.cards)
        is_shared = len(self.rules.packs(self.view.options)) == 1
        return tuple(
            card
            for card, theirs in zip(pile.cards, owners, strict=True)
            if (str(card), not theirs) in self.changed
            or (is_shared and (str(card), theirs) in self.changed)
        )

    def mark(self, move: Move, look: str, in_play: View) -> None:
        """Marks the move before the felt is drawn. `in_play` is the view as the mover had it."""
        if move.verb:
            piles = zip(self._piles, in_play.piles, strict=True)
            # With a card in hand, the only verb is to discard it.
            places = [
                (key, 1)
                for key, pile in piles
                if pile.tap == move or (pile.role is Role.HAND and pile.movable)
            ]
        else:
            named = self._named(move.source)
            tops = [key for key in named if move.card in self._piles[key].cards[-1:]]
            places = [((tops or named)[0], move.count), (self._takers(move)[0], 1)]
        for key, depth in places:
            self.marks.setdefault(key, []).append(Mark(look, depth))

    def _tap(self, pile: Pile) -> Verb | None:
        verb = self.rules.about.verb(pile.tap.verb) if pile.tap else None
        return replace(verb, label=pile.tap_label) if verb and pile.tap_label else verb

    @cached_property
    def tableau(self) -> list[Spot]:
        """Lists the piles that the viewer builds on."""
        return self._fans(theirs=False)

    @property
    def their_tableau(self) -> list[Spot]:
        return self._fans(theirs=True)

    def _fans(self, *, theirs: bool) -> list[Spot]:
        fans = (spot for spot in self.spots.values() if spot.purpose.role is Role.TABLEAU)
        return [spot for spot in fans if spot.purpose.theirs == theirs]

    @property
    def foundations(self) -> list[Spot]:
        return [spot for spot in self.spots.values() if spot.purpose.role is Role.FOUNDATION]

    @property
    def rows(self) -> dict[str, list[Spot]]:
        """Lays out a game that has no board of its own."""
        rows: dict[str, list[Spot]] = {"far": [], "shared": [], "fans": [], "near": []}
        row_of = {Role.TABLEAU: "fans", Role.FOUNDATION: "shared", Role.OTHER: "shared"}
        for spot in self.spots.values():
            rows["far" if spot.purpose.theirs else row_of.get(spot.purpose.role, "near")] += [spot]
        return rows

    @cached_property
    def _piles(self) -> dict[str, Pile]:
        sharing, seen = Counter(pile.name for pile in self.view.piles), Counter[str]()
        piles = {}
        for pile in self.view.piles:
            seen[pile.name] += 1
            piles[f"{pile.name}{seen[pile.name]}" if sharing[pile.name] > 1 else pile.name] = pile
        return piles

    @cached_property
    def _offered(self) -> dict[str, list[tuple[str, Move]]]:
        """Maps each pick to the key of each pile that is offered, and the move to it."""
        offered: dict[str, list[tuple[str, Move]]] = defaultdict(list)
        for move in sorted((m for m in self.view.offers if not m.verb), key=self._obviousness):
            offered[pick_of(move)] += [(key, move) for key in self._targets(move)]
        for key, pile in self._piles.items():
            if pile.role is Role.DISCARDS and pile.tap and pile.tap in self.view.due:
                for hand in (each for each in self.view.piles if each.role is Role.HAND):
                    offered[hand.name].append((key, pile.tap))
        return offered

    @staticmethod
    def _lifts(key: str, pile: Pile) -> list[Move]:
        if key != pile.name:  # it shares its name, so the card says which is meant
            return [Move(pile.name, card=pile.cards[-1])] if pile.movable else []
        return [Move(pile.name, count=count) for count in range(pile.movable, 0, -1)]

    def _grip(self, lift: Move) -> Grip:
        pick = pick_of(lift)
        return Grip(
            pick,
            to=" ".join(key for key, _ in self._offered[pick]),
            moves=" ".join(str(move) for _, move in self._offered[pick]),
            elsewhere=str(replace(lift, target=ANYWHERE)),
            hinted=bool(self.hint and pick_of(self.hint) == pick),
            tap=self._tapped_to(self._offered[pick]),
            is_next=any(pick_of(move) == pick for move in self.view.due),
        )

    def _tapped_to(self, offered: list[tuple[str, Move]]) -> str:
        if not (offered and self.view.points_out_plays):
            return ""
        keys = {move: key for key, move in offered}
        plays = [move for move in keys if not move.verb]
        move = self.rules.obvious_move(self.view, plays) if plays else offered[0][1]
        return keys[move] if move else ""

    def _targets(self, move: Move) -> list[str]:
        return self._takers(move)[:1] if self.view.points_out_plays else self._named(move.target)

    def _named(self, name: str) -> list[str]:
        if name in self._piles:
            return [name]
        return [key for key, pile in self._piles.items() if pile.name == name]

    def _takers(self, move: Move) -> list[str]:
        """Narrows the piles that share the target's name to those that take the card, if any do."""
        keys = self._named(move.target)
        if len(keys) == 1:
            return keys
        card = move.card or self._piles[move.source].cards[-move.count]
        return [key for key in keys if _comes_next(card, self._piles[key])] or keys

    def _obviousness(self, move: Move) -> tuple[bool, ...]:
        if not self.view.points_out_plays:
            return ()
        target = self._piles.get(move.target) or self.view.pile(move.target)
        founds = target.role is Role.FOUNDATION
        return (not founds, target.theirs, not (founds or target.cards))


def _depth(rows: list[list[Spot]]) -> str:
    """Counts the face-up cards that the rows need room for, rounded so that sizes seldom change."""
    cards = sum(max((len(spot.pile.cards) for spot in row), default=0) for row in rows)
    return str(next((depth for depth in DEPTHS if depth >= cards), DEPTHS[-1]))


def _comes_next(card: Card, foundation: Pile) -> bool:
    return card == Card(len(foundation.cards) + 1, foundation.suit)


def felt_for(
    match: Match, seat: Seat | None, state: Any, *, in_play: bool, side: Seat | None = None
) -> Felt:
    """`side` is whose cards are at the bottom, if not the viewer's."""
    near = side or seat or match.seating[0]
    view = match.rules.view(state, near.number if side or seat else None)
    arrows = _arrows(match, view) if in_play else ()
    if arrows != view.due:
        view = replace(view, due=arrows)
    felt = Felt(
        match.rules, view if in_play and not near.left else view.at_rest(), near.name_at_table
    )
    if seat and seat == near and seat.user and seat.user.is_guest and not seat.user.nickname:
        felt.near = name_for(seat, seat)  # they never chose a name, and wouldn't know it
    felt.players = [player_at(each, seat, in_play=in_play) for each in match.seating]
    felt.near_seat = near.number
    if far := near.opponent:
        felt.far = far.name_at_table
        felt.near_helper, felt.far_helper = near.helper, far.helper
    return felt


def _arrows(match: Match, view: View) -> tuple[Move, ...]:
    bots = BOTS[match.game]
    if match.is_lesson and bots.guide:
        return bots.guide(view)
    return () if match.is_puzzle else bots.arrows(view)


def example_felt(rules: Rules[Any], view: View) -> Felt:
    """Nobody is at this table, which is there to teach the game."""
    far = Message("Opponent") if rules.seats > 1 else ""
    players = [Player(seat, name, STAND_INS[seat]) for seat, name in enumerate((YOU, far))]
    return Felt(rules, view, YOU, far, players=players)
