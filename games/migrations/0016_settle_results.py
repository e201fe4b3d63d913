"""Stores what release 0.2.0 worked out afresh each time, so that it stays as that showed it."""

from collections import Counter, defaultdict
from datetime import timedelta
from typing import Any

from django.apps.registry import Apps
from django.db import migrations


def settle(apps: Apps, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(schema_editor.connection.alias)

    rows("Season").filter(ended_at__isnull=False, called_off=False).update(has_old_table=True)
    mark_help(rows("Match"))
    explain_forfeits(rows("Match"))
    gifts = rows("Notice").filter(kind="more_time").values_list("giver", flat=True)
    for seat, days in Counter(gifts).items():
        rows("Seat").filter(pk=seat).update(days_given=days)
    for notice in rows("Notice").filter(topic="removed_from_club", club__isnull=False):
        notice.facts, notice.club = {"club": notice.club.name}, None
        notice.save(update_fields=["facts", "club"])


def mark_help(matches: Any) -> None:
    columns = ("pk", "deck", "created_at", "ended_at", "hinted", "record_read", "practice_from")
    alone = matches.filter(kind="solo").order_by("created_at")
    games = list(
        alone.values_list(*columns, "undos", "rematch", "seats__user", "seats__result", named=True)
    )
    shown = [game for game in games if game.record_read or game.practice_from is not None]
    through = matches.model.shown_to.through
    through.objects.using(matches.db).bulk_create(
        through(match_id=game.pk, user_id=game.seats__user) for game in shown
    )
    telling = defaultdict(list)
    for game in {*shown, *(game for game in games if game.hinted)}:
        telling[game.seats__user, game.deck].append(game)
    restarted = set()
    for game in games:
        others = (each for each in telling[game.seats__user, game.deck] if each.pk != game.pk)
        if game.ended_at and any(each.created_at <= game.ended_at for each in others):
            matches.filter(pk=game.pk).update(knew_deal=True)
        was_played = game.seats__result in ("won", "lost") or game.undos or game.pk in restarted
        if game.rematch and was_played:
            restarted.add(game.rematch)
            matches.filter(pk=game.rematch).update(restarted=True)


def explain_forfeits(matches: Any) -> None:
    for match in matches.filter(ending="forfeit").defer("deck", "state"):
        due = match.turn_began_at + timedelta(days=match.days_a_turn)
        had_moved = match.moves.filter(seat__number=match.turn, automatic=False).exists()
        timed_out = match.turn != match.winner and match.ended_at >= due and not had_moved
        matches.filter(pk=match.pk).update(forfeit_because="no_move" if timed_out else "out")


class Migration(migrations.Migration):
    dependencies = [("games", "0015_seasons_of_races_and_marks_for_help")]

    operations = [migrations.RunPython(settle, migrations.RunPython.noop)]
