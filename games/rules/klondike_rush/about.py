"""Klondike Rush's words: for itself, its house rules, its moves and its endings."""

from games.rules import tableau, talon
from games.rules.about import GOAL, About, Ending, Lesson, Verb
from games.rules.contract import Choice, Option
from games.rules.klondike import about as klondike
from games.rules.klondike_for_two.about import LESSON_DECK
from games.rules.messages import Message, wording
from games.rules.view import Activity

SEATS = Option(
    "seats",
    Message("How many will play?"),
    (
        Choice("2", Message("Two players"), Message("There are eight foundations.")),
        Choice("3", Message("Three players"), Message("There are twelve foundations.")),
        Choice("4", Message("Four players"), Message("There are sixteen foundations.")),
    ),
)
PROMPTS = {
    Activity.PLAYING: "",
    Activity.RESTING: Message("You are resting, until you play or somebody scores."),
    Activity.STUCK: Message("You have no useful move, until somebody scores."),
}

_LESSON = Lesson(
    LESSON_DECK,
    Message("Everybody has seven piles and a stock. The foundations are shared. Nobody waits."),
    (
        ("1:t2-f", Message("The A♥ starts a foundation and scores a point. The 8♦ turns up.")),
        ("2:t3-f", Message("Your rival is quick, and scores with their 2♥ on your ace.")),
        ("1:t1-t2", Message("A black 7 goes on a red 8. That leaves a space.")),
        ("1:t4-t1", Message("Only a king can fill a space. Another card turns up.")),
        ("1:draw", Message("You turn a card from your stock: the Q♦.")),
        ("1:w-t1", Message("It goes on your black king. Keep going, for your rival does!")),
    ),
)

ABOUT = About(
    summary=Message("Two to four players, all at once. Be the first to the shared foundations."),
    also_called=(Message("Double Solitaire"),),
    goal=Message(
        "You each play your own game of solitaire, all at once, and whoever puts most cards on "
        "the shared piles in the middle wins."
    ),
    emblem="AH AH",
    lesson=_LESSON,
    tips={
        "found": Message("Tap a card to send it to the middle. Each card there scores 1."),
        "build": Message(
            "On your piles, a card goes on one that is one higher, of the other colour."
        ),
        "space": Message("Only a king can fill a space."),
        "turn": Message("Nothing to play? Tap your stock to turn a card."),
        "rest": Message("If you find nothing more to play, tap “I'm stuck”."),
        GOAL: Message("Nobody takes turns. Get the most cards to the middle, aces first."),
    },
    verbs=(
        *klondike.ABOUT.verbs,
        Verb("rest", Message("I'm stuck"), "s", button=True),
    ),
    deeds={
        **tableau.KLONDIKE_DEEDS,
        **talon.DEEDS,
        "rested": wording("{player} stopped to rest"),
    },
    endings={
        "out": Ending(won=Message("All 52 cards reached the foundations.")),
        "blocked": Ending(
            won=Message("Play had come to a stop."),
            unwon=Message("A draw: play came to a stop, and first place is shared."),
        ),
    },
)
