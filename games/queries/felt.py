"""A view of a game, made ready to draw. Play, watching, replay and the rules pages all use it."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.functional import cached_property

from games.rules import Card, Move, Pile, View
from games.rules.moves import DISCARD


@dataclass(frozen=True)
class Grip:
    """A card that can be picked up, with those on top of it."""

    pick: str  # names it in an address: t3x2, w, f5H
    to: str = ""  # the keys of the piles to offer for it, the most obvious first


@dataclass(frozen=True)
class Spot:
    """A pile and all that its markup depends on, so that the markup can be cached."""

    key: str  # the pile's name; foundations, which share theirs, are numbered
    pile: Pile
    grips: tuple[Grip, ...]  # of the top cards, lowest first
    picked: int = 0  # how many of the top cards are picked up
    place: str = ""  # the move that puts the picked cards here
    lit: bool = False


def pick_of(move: Move) -> str:
    return f"{move.source}{move.card or ''}" + (f"x{move.count}" if move.count > 1 else "")


@dataclass
class Felt:
    game: str
    view: View
    near: str  # the names of the players at the bottom and the top
    far: str = ""
    far_is_here: bool = False
    picked: str = ""  # only without JavaScript, where picking a card is a request
    near_is_coached: bool = False
    far_is_coached: bool = False

    @property
    def template(self) -> str:
        return f"games/boards/{self.game}.html"

    @cached_property
    def spots(self) -> dict[str, Spot]:
        offered = defaultdict(list)
        for move in sorted(self.view.offers, key=self._obviousness):
            if not move.verb:
                offered[pick_of(move)].append(move)
        places = {key: str(m) for m in offered.get(self.picked, ()) for key in self._targets(m)}
        spots = {}
        for key, pile in self._piles.items():
            picks = self._picks(pile)
            grips = tuple(
                Grip(pick, " ".join(to for move in offered[pick] for to in self._targets(move)))
                for pick in picks
            )
            picked = len(picks) - picks.index(self.picked) if self.picked in picks else 0
            lit = key in places and self.view.points_out_plays
            spots[key] = Spot(key, pile, grips, picked, places.get(key, ""), lit)
        return spots

    @property
    def tableau(self) -> list[Spot]:
        return [spot for key, spot in self.spots.items() if key.startswith("t")]

    @property
    def foundations(self) -> list[Spot]:
        return [spot for key, spot in self.spots.items() if key.startswith("f")]

    @property
    def offers_discard(self) -> bool:
        return DISCARD in self.view.offers

    @cached_property
    def _piles(self) -> dict[str, Pile]:
        named = {pile.name: pile for pile in self.view.piles if pile.name != "f"}
        return named | {f"f{n}": pile for n, pile in enumerate(self.view.foundations, start=1)}

    @staticmethod
    def _picks(pile: Pile) -> list[str]:
        if pile.name == "f":
            return [f"f{pile.cards[-1]}"] if pile.movable else []
        return [pick_of(Move(pile.name, count=count)) for count in range(pile.movable, 0, -1)]

    def _targets(self, move: Move) -> list[str]:
        if move.target != "f":
            return [move.target]
        keys = [key for key, pile in self._piles.items() if pile.name == "f"]
        if not self.view.points_out_plays:
            return keys
        card = self._piles[move.source].cards[-1]
        return [key for key in keys if _comes_next(card, self._piles[key])][:1]

    def _obviousness(self, move: Move) -> tuple[bool, ...]:
        if move.verb or not self.view.points_out_plays:
            return ()
        return (move.target != "f", move.target == "o", move.target != "f" and self._is_space(move))

    def _is_space(self, move: Move) -> bool:
        return not self._piles[move.target].cards


def _comes_next(card: Card, foundation: Pile) -> bool:
    return card == Card(len(foundation.cards) + 1, foundation.suit)
