"""Positions drawn as text, so that a case can be read at a glance. Piles run bottom to top."""

from games.rules.cards import SUITS, parse_cards
from games.rules.double_solitaire.state import State as SolitaireState
from games.rules.klondike.state import State as KlondikeState
from games.rules.klondike_for_two.state import State as ForTwoState


def solitaire(field, *, hand="", stock="KC", discards="", theirs="", aces="", **rest):
    """`field` is four piles between bars; `aces` lists the top cards. The first player moves."""
    tops = {card.suit: card.rank for card in parse_cards(aces)}
    return SolitaireState(
        **{"strict": True, "loading": 0} | rest,
        stocks=(parse_cards(stock), parse_cards("KS KH")),
        discards=(parse_cards(discards), parse_cards(theirs)),
        field=tuple(parse_cards(pile) for pile in field.split("|")),
        aces=tuple(tops.get(suit, 0) for suit in SUITS),
        hand=parse_cards(hand),
    )


def klondike(piles, *, foundations="", stock="", waste="", takeback=False, redeals=0, **rest):
    """Piles go between bars, with face-down cards before a slash. Missing piles are empty."""
    drawn = [pile.rpartition("/") for pile in piles.split("|")]
    drawn += [("", "", "")] * (9 - len(drawn))
    heights = []
    for suit in SUITS:
        ranks = [card.rank for card in parse_cards(foundations) if card.suit == suit]
        heights += sorted([*ranks, 0, 0], reverse=True)[:2]
    return KlondikeState(
        takeback=takeback,
        face_down=tuple(parse_cards(down) for down, _, _ in drawn),
        face_up=tuple(parse_cards(up) for _, _, up in drawn),
        stock=parse_cards(stock),
        waste=parse_cards(waste),
        foundations=tuple(heights),
        redeals=redeals,
        **rest,
    )


def longest_pile():
    """Eight face-down cards under a run from king to two."""
    run = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H"
    piles = f"KD | 2C/QD | 3C/JD | 4C/TD | 5C/9D | 6C/8D | 7C/7D | 8C/6D | {'9C ' * 8}/{run}"
    return klondike(piles, stock="AC AD", waste="QC", redeals=1)


def for_two(piles, theirs="", *, foundations="", stock="KC", discards="", hand="", **rest):
    """Piles as for `klondike`. The first player moves, and has scored all of the foundations.

    The opponent has an unseen card to turn, unless `their_stock` says otherwise.
    """
    mine, other = klondike(piles, foundations=foundations), klondike(theirs)
    their_stock, their_discards = rest.pop("their_stock", "KD"), rest.pop("their_discards", "")
    scorer = rest.pop("scorer", 0)
    return ForTwoState(
        face_down=(mine.face_down[:7], other.face_down[:7]),
        face_up=(mine.face_up[:7], other.face_up[:7]),
        stocks=(parse_cards(stock), parse_cards(their_stock)),
        discards=(parse_cards(discards), parse_cards(their_discards)),
        foundations=tuple((scorer,) * height for height in mine.foundations),
        hand=parse_cards(hand),
        **rest,
    )
