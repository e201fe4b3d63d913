"""The players round the table: each a face, a score and a small picture of their cards."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import strip_spaces_between_tags
from django.utils.safestring import SafeString, mark_safe

from games.matches.screens.board import seconds_until
from games.matches.screens.felt import Felt, Player
from games.models import Match
from games.rules import View
from games.rules.cards import Cards
from games.rules.view import Role, Side


@dataclass(frozen=True)
class Shown:
    seat: int
    player: Player
    points: int
    activity: str
    picture: SafeString


@dataclass(frozen=True)
class Sides:
    near: Shown  # It needs no picture.
    rivals: list[Shown]


def sides_of(felt: Felt) -> Sides:
    near = felt.near_seat
    sides = [
        Shown(
            seat,
            player,
            side.points,
            side.activity,
            mark_safe("" if seat == near else _picture_of(side)),
        )
        for seat, (player, side) in enumerate(zip(felt.players, felt.view.sides, strict=True))
    ]
    return Sides(sides.pop(near), sides)


def change_made_by(seat: int, match: Match, table: View) -> dict[str, Any]:
    """Says what a move did to a rival's board. It has no words, so it serves everybody."""
    return {
        "seat": seat,
        "picture": _picture_of(table.sides[seat]),
        "activities": [side.activity.value for side in table.sides],
        "foundations": [" ".join(map(str, pile.played_by)) for pile in table.foundations],
        "timeLeft": seconds_until(match.time_up_at),
    }


def _picture_of(side: Side) -> str:
    piles = (
        _pile(pile.cards[-1:], pile.hidden, len(pile.cards[:-1]))
        if pile.role is Role.TABLEAU
        else _pile(pile.cards[-1:], 0, 0)
        for pile in side.piles
        if pile.role is not Role.STOCK
    )
    return "".join(piles)


@lru_cache(maxsize=4096)
def _pile(top: Cards, face_down: int, covered: int) -> str:
    context = {"top": top, "face_down": range(face_down), "covered": range(covered)}
    markup = render_to_string("rush/small_pile.html", context)
    return strip_spaces_between_tags(" ".join(markup.split()))
