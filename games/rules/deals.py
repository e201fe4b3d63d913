"""Numbered deals, and the fingerprint that shows a deal never changed."""

import hashlib
import random
import re
import unicodedata
from collections.abc import Callable, Iterable

from games.rules.cards import KING, Card, Cards, suit_up_to, write_cards
from games.rules.messages import Message

MAX_DIGITS = 18
_FIRST_TWISTER_DEAL = 32000
# One kind of separator, between groups of three (or of two, as in India) that end in a three.
_GROUPED = re.compile(r"\d{1,3}(?P<mark>[,.'’_ ])(?:\d{2,3}(?P=mark))*\d{3}")


def fingerprint(deck: Iterable[Card], salt: str) -> str:
    return hashlib.sha256(f"{salt}:{write_cards(deck)}".encode()).hexdigest()


def parse_deal_number(text: str) -> int:
    """Read a number as people type it: 32000, #32000, 32,000 or 32 000."""
    text = " ".join(unicodedata.normalize("NFKC", text).split()).removeprefix("#").strip()
    if grouped := _GROUPED.fullmatch(text):
        text = text.replace(grouped["mark"], "")
    digits = text.replace(" ", "")
    if not digits.isdecimal():
        raise ValueError(Message("A deal number is a whole number, such as 32000."))
    if len(digits) > MAX_DIGITS:
        raise ValueError(Message("A deal number has at most {limit} digits.", limit=MAX_DIGITS))
    if int(digits) == 0:
        raise ValueError(Message("Deal numbers start at 1."))
    return int(digits)


def numbered_deal(number: int, decks: int) -> Cards:
    """Two decks come in the order in which PySolFC deals this game number of Gargantua."""
    if number < 1:
        raise ValueError(Message("Deal numbers start at 1."))
    cards = [card for suit in "CSHD" * decks for card in suit_up_to(suit, KING)]
    pick = _congruential(number) if number < _FIRST_TWISTER_DEAL else _twister(number)
    for n in range(len(cards) - 1, 0, -1):
        j = pick(n + 1)
        cards[n], cards[j] = cards[j], cards[n]
    return tuple(reversed(cards))


def _congruential(x: int) -> Callable[[int], int]:
    def pick(below: int) -> int:
        nonlocal x
        x = (214013 * x + 2531011) % 2**31
        return (x >> 16) % below

    return pick


def _twister(seed: int) -> Callable[[int], int]:
    source = random.Random(seed)
    return lambda below: int(source.random() * below)
