"""The list of keys, from those that a game's piles and verbs have."""

from dataclasses import dataclass

from games.matches.screens.felt import Felt
from games.matches.screens.toolbar import HINT_KEY, REDO_KEY, UNDO_KEY, UNDO_LABEL
from games.rules import Message
from games.words import say

_TO = Message.in_context("a run of keys, as in 1 to 7", "to")


@dataclass(frozen=True)
class Keys:
    keys: tuple[str, ...]
    does: str
    between: str = " "


def keys_for(felt: Felt) -> list[Keys]:
    doing: dict[str, dict[str, None]] = {}
    for spot in (*felt.tableau, *felt.foundations, *felt.spots.values()):
        if key := spot.purpose.key:
            doing.setdefault(spot.purpose.key_help or spot.purpose.label, {})[key.upper()] = None
    for verb in felt.rules.about.verbs:
        if verb.key:
            doing.setdefault(verb.key_help or verb.label, {})[verb.key.upper()] = None
    undo = Keys((UNDO_KEY.upper(),), UNDO_LABEL)
    if felt.rules.seats == 1:
        undo = Keys((UNDO_KEY.upper(), REDO_KEY.upper()), Message("Undo, redo"))
    hint = Keys((HINT_KEY.upper(),), Message("A hint, where there are hints"))
    return [
        Keys(("←", "→"), Message("Go from pile to pile")),
        Keys(("↑", "↓"), Message("Go from card to card in a pile")),
        Keys(
            (Message.in_context("key on a keyboard", "Enter"),),
            Message("Pick up a card, or put it down"),
        ),
        Keys((Message.in_context("key on a keyboard", "Esc"),), Message("Put it back")),
        *(_grouped(tuple(keys), does) for does, keys in doing.items()),
        *([undo, hint] if felt.rules.takes_turns else []),
        Keys(("N",), Message("Have a screen reader say how things stand now")),
        Keys(("?",), Message("This list")),
    ]


def _grouped(keys: tuple[str, ...], does: str) -> Keys:
    in_a_run = len(keys) > 2 and "".join(keys) in "123456789"
    return Keys((keys[0], keys[-1]), does, f" {say(_TO)} ") if in_a_run else Keys(keys, does)
