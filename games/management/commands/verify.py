import json
from collections.abc import Mapping
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games import integrity
from games.matches.queries import history
from games.matches.queries.records import record_of
from games.models import Match, Unreplayable
from games.rules import Rules
from games.rules.records import check_record


class Command(BaseCommand):
    help = "Replays every match to check its position and result, and looks for impossible rows."

    def handle(self, *args: Any, **options: Any) -> None:
        ids, bad = list(Match.objects.order_by("created_at").values_list("pk", flat=True)), 0
        for pk in tqdm(ids, unit=" matches", disable=not options["verbosity"]):
            if fault := _settled_fault_in(pk):
                bad += 1
                with tqdm.external_write_mode():
                    self.stdout.write(f"{pk}: {fault}")
        impossible = list(integrity.impossible_rows())
        for fault in impossible:
            self.stdout.write(fault)
        if bad:
            raise CommandError(f"{bad:,} of {len(ids):,} matches failed the check.")
        if impossible:
            raise CommandError(f"Rows that are impossible: {len(impossible):,}.")
        self.stdout.write(f"Matches checked: {len(ids):,}. All are sound.")


def _settled_fault_in(pk: str) -> str:
    """Reads the match again if somebody moved. A lock would hold up every move on SQLite."""
    this = Match.objects.filter(pk=pk)
    while True:
        match = this.first()
        fault = _fault_in(match)
        if not (match and fault) or this.filter(revision=match.revision).exists():
            return fault


def _fault_in(match: Match | None) -> str:
    if not match:  # deleted since the list was made
        return ""
    try:
        return _fault_in_history(match) or _fault_in_position(match) or _fault_in_seats(match)
    except (Unreplayable, ValueError) as error:
        return str(error)


def _fault_in_history(match: Match) -> str:
    record = record_of(match)
    if len(record["moves"]) != match.ply:
        return f"it has {len(record['moves'])} entries, but its ply is {match.ply}"
    if not match.is_over:  # checked as if it were called off now
        record["players"] = [""] * match.rules.seats_for(match.options)
        record["result"] = {"winner": None, "reason": Match.Ending.VOID}
    check_record(json.dumps(record).encode())
    return ""


def _fault_in_position(match: Match) -> str:
    rules, state = match.rules, history.dealt(match)
    for move in history.line(match):
        state = rules.apply(state, rules.parse_move(move.text))
        if move.snapshot and not _holds(move.snapshot, rules, state):
            return f"the snapshot at entry {move.number} is not what the moves give"
    if not _holds(match.state, rules, state) or match.turn != rules.to_move(state):
        return "its stored position is not what the moves give"
    if rules.outcome(state) and not match.is_over:
        return "the moves give a result, but the match has none"
    return ""


def _holds(stored: Mapping[str, Any], rules: Rules[Any], state: object) -> bool:
    """An older release stored fewer fields, so it is the loaded states that are compared."""
    try:
        return bool(rules.load(stored) == state)
    except TypeError:
        return False


def _fault_in_seats(match: Match) -> str:
    numbers = [seat.number for seat in match.seating]
    if match.has_begun and numbers != list(range(match.rules.seats_for(match.options))):
        return f"its seats are numbered {numbers}"
    for seat in match.seating:
        if seat.result != seat.result_earned:
            return f"the result of seat {seat.number} is not that of the match"
    return ""
