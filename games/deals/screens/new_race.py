"""What stands above the form for a new race, a club's or anyone's."""

from typing import Any

from games.deals.queries.race_lists import can_be_raced
from games.matches.screens.markup import Link
from games.rules import GAMES, Message, Rules


def new_race_page(title: Message, rules: Rules[Any]) -> dict[str, object]:
    return {
        "title": title,
        "about": Message(
            "You all get the same winnable deal of {game}, and play it when you like.",
            game=rules.name,
        ),
        "choices": [
            (Link(each.name, f"?game={key}"), "page" if each is rules else "false")
            for key, each in GAMES.items()
            if can_be_raced(key)
        ],
    }
