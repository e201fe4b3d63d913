"""The commands that docs/running.md gives for one small server."""

import re
from pathlib import Path

TEXT = (Path(__file__).parent.parent / "docs" / "running.md").read_text()


def commands_after(words):
    """The first block of code that follows these words."""
    return re.search(rf"{re.escape(words)}.*?```\w+\n(.*?)```", TEXT, re.DOTALL)[1]


def file_at(path):
    """As the manual first writes it."""
    return re.search(rf" {re.escape(path)} <<'END'\n(.*?)^END$", TEXT, re.DOTALL | re.MULTILINE)[1]


def changed(text, changes):
    for documented, ours in changes.items():
        assert documented in text
        text = text.replace(documented, str(ours))
    return text
