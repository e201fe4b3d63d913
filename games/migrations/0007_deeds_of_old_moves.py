"""Works out what each stored move did, by replaying its match."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

from games.rules import EDITIONS
from games.rules.cards import parse_cards

logger = logging.getLogger(__name__)


def deeds_of(match: Any, entries: Sequence[str]) -> Iterator[str]:
    rules = EDITIONS[match.game, match.rules_version]
    line = [(rules.deal(parse_cards(match.deck), match.options), "")]
    undone = []
    for entry in entries:
        if entry == "undo":
            undone.append(line.pop())
            yield undone[-1][1]
            continue
        if entry == "redo":
            line.append(undone.pop())
        else:
            state, move = line[-1][0], rules.parse_move(entry)
            line.append((rules.apply(state, move), str(rules.describe(state, move).deed or "")))
        yield line[-1][1]


def fill(apps: Apps, schema_editor: Any) -> None:
    database = schema_editor.connection
    matches = apps.get_model("games", "Match").objects.using(database.alias).filter(ply__gt=0)
    for pk in list(matches.values_list("pk", flat=True)):
        match = matches.get(pk=pk)
        moves = dict(match.moves.order_by("number").values_list("pk", "text"))
        try:
            rows = list(zip(deeds_of(match, list(moves.values())), moves, strict=True))
        except (LookupError, ValueError):
            logger.warning("Match %s can't be replayed, so its moves keep their stored words.", pk)
            continue
        with database.cursor() as cursor:  # bulk_update would build a CASE with an arm for each row
            cursor.executemany("UPDATE games_move SET deed = %s WHERE id = %s", rows)


class Migration(migrations.Migration):
    dependencies = [("games", "0006_deeds_and_other_games")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
