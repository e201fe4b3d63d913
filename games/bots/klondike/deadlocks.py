"""Spots most hopeless positions at a glance, by playing a far easier game.

In that game nothing is used up: a card that was once uncovered takes any number of others, and a
foundation still takes each card that it once wanted. No play can do harm, so all are made. A card
that stays face down or in the talon even then does so in every real game.

Sets of cards are tallies without doubles, in which a rank is one byte.
"""

from games.bots.klondike.foundations import founded_or_wanted
from games.bots.klondike.position import Position
from games.bots.klondike.tallies import CLUBS, KINGS, ONE, SPACE, distinct, one_of_each_kind
from games.bots.klondike.talon import Talon

_RANK = 8
_BLACK, _RED = 0b01000001, 0b00010100  # a club, times this, is both cards of that colour
_KINGS = sum(ONE[king] for king in KINGS)


def is_deadlocked(position: Position, talon: Talon, *, takeback: bool) -> bool:
    built, free = distinct(position.built), one_of_each_kind(position.uncovered)
    wanted, drawn = founded_or_wanted(position.wanted), 0
    piles = [[ONE[card] for card in pile] for pile in position.piles if pile]
    unplayed, top = position.waste | position.stock, position.waste.bit_count() - 1
    waiting = dict(enumerate([ONE[c] for at, c in enumerate(talon.cards) if unplayed >> at & 1]))
    gone, draw = 1 << len(waiting), talon.draw  # The last card comes up as if one had left it bare.
    before = None
    while before != (before := (built, free, wanted, gone)):
        twins, opposites = _kinds(free)
        fits = opposites >> _RANK | (_KINGS if free >= SPACE else 0)
        movable, playable = fits | wanted & twins, fits | wanted
        for pile in [pile for pile in piles if pile[-1] & movable]:
            built |= pile.pop()
            free |= pile[-1] if pile else SPACE
            if len(pile) == 1 and pile[0] & _KINGS:  # It has no need to move.
                built |= pile.pop()
            before = None
        piles = [pile for pile in piles if pile]
        for at in [at for at, card in waiting.items() if card & playable]:
            if _can_come_up(at, gone, top, draw):
                gone, drawn = gone | 1 << at, drawn | waiting.pop(at)
        if not (piles or waiting):
            return False
        built, free = built | drawn & fits, free | drawn & fits
        while going_up := (built & twins | drawn) & wanted & ~(wanted >> _RANK):
            wanted |= going_up << _RANK
        founded = wanted >> _RANK
        free |= _kinds(built & founded & twins)[1] << _RANK | (founded & fits if takeback else 0)
    return True


def _kinds(cards: int) -> tuple[int, int]:
    """Gives the cards of the same rank as one of these: in the same colour, and in the other."""
    black, red = (cards | cards >> 6) & CLUBS, (cards >> 2 | cards >> 4) & CLUBS
    return black * _BLACK | red * _RED, black * _RED | red * _BLACK


def _can_come_up(at: int, gone: int, top: int, draw: int) -> bool:
    """Says whether this card could top the waste: once bare, in this pass, or in a later one."""
    if gone >> at + 1 & 1 or (at >= top and (at - top) % draw == 0):
        return True
    return (gone & (1 << at) - 1).bit_count() >= (at + 1) % draw
