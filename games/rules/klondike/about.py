"""The two games' words: for themselves, their piles and their moves."""

from dataclasses import replace

from games.rules import card_names, tableau, talon
from games.rules.about import About, Lesson, Verb
from games.rules.deals import numbered_deal
from games.rules.messages import Message, wording
from games.rules.view import Purpose, Role

STOCK = Purpose(Role.STOCK, Message("Stock"))
TURN_THREE = Message("Turn three cards")
REDEALS_LEFT = Message("No redeal left"), Message("1 redeal left")
UNLIMITED = Message("Redeal freely")
WASTE = Purpose(Role.DISCARDS, Message("Waste"), "w", Message("Pick from the waste"))
PILES = tuple(
    Purpose(Role.TABLEAU, Message("Pile {number}", number=n), str(n), tableau.PICK_OR_MOVE)
    for n in range(1, 10)
)
FOUNDATIONS = {
    suit: Purpose(
        Role.FOUNDATION,
        Message("Foundation of {suit}", suit=name),
        "f",
        Message("Move to a foundation"),
    )
    for suit, name in card_names.SUITS.items()
}

_LESSON = Lesson(
    numbered_deal(2, decks=2),
    Message(
        "Nine piles, with only the top card of each face up. The other 59 cards are the stock."
    ),
    (
        ("t1-t4", Message("A card builds on one of the other colour and one rank higher.")),
        ("t5-t1", Message("Only a king may fill a space. The card that it covered turns up.")),
        ("t5-f", Message("It was an ace, which starts a foundation.")),
        ("t5-t4", Message("Build down again, and another card turns up.")),
        ("t7-t4", Message("Turning up face-down cards is how the game is won.")),
        ("t9-t5", Message("And one more.")),
        ("draw", Message("You may turn a card from the stock whenever you like.")),
    ),
)

ABOUT = About(
    summary=Message("One player, two decks. Build eight foundations from ace to king."),
    also_called=(Message("Gargantua"),),
    emblem="AS AD",
    lesson=_LESSON,
    shows_prompt=False,
    verbs=(
        Verb("draw", Message("Turn a card"), "d", turns_a_card=True, queues=True),
        Verb("redeal", Message("Redeal"), "d", Message("Turn a card")),
    ),
    deeds={
        **tableau.KLONDIKE_DEEDS,
        **talon.DEEDS,
        "took_back": wording("{player} took back the {card} on to the {onto}"),
        "took_back_to_space": wording("{player} took back the {card} into a space"),
    },
    dead_end=Message("No move from here can turn up a card or get one further."),
    ranked_by=Message("Most cards on the foundations wins, then fewest moves."),
)

ABOUT_ONE_DECK = replace(
    ABOUT,
    summary=Message("One player, one deck. The patience that everybody knows."),
    also_called=(),
    emblem="AS KH",
    lesson=Lesson(
        numbered_deal(4, decks=1),
        Message(
            "Seven piles, with only the top card of each face up. The other 24 cards are the stock."
        ),
        (
            ("t6-t7", Message("A card builds on one of the other colour and one rank higher.")),
            ("t5-t2", Message("Build down again, and another card turns up.")),
            ("t1-t6", Message("That makes a space.")),
            ("draw", Message("You may turn a card from the stock whenever you like.")),
            ("draw", Message("And one more.")),
            ("w-t1", Message("Only a king can fill a space.")),
        ),
    ),
)
