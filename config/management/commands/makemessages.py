from typing import Any

from django.core.management.base import CommandParser
from django.core.management.commands import makemessages

# How `games.rules.messages` marks words, and a `Rate` what it counts
KEYWORDS = ("Message:1", "Message:1,2", "in_context:1c,2", "wording:1", "wordings:1,2", "Rate:1,2")


class Command(makemessages.Command):
    """Also finds each `Message`, and writes catalogues that change only with the words."""

    xgettext_options = [
        *makemessages.Command.xgettext_options,
        *(f"--keyword={keyword}" for keyword in KEYWORDS),
    ]
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.set_defaults(add_location="file", no_obsolete=True)

    def handle(self, *args: Any, **options: Any) -> None:
        options["ignore_patterns"] += ["tests", "tools", "docs"]
        super().handle(*args, **options)
