"""Checks a game record, the JSON file that a finished match can be downloaded as."""

import json
from typing import Any

from games.rules import EDITIONS, GAMES
from games.rules.cards import Card, Cards
from games.rules.contract import Rules, first_alone
from games.rules.deals import fingerprint
from games.rules.moves import REDO, UNDO, IllegalMove, tidy

FORMAT = 1
MAX_BYTES = 1_000_000
# How a match can end while the rules still hold it open.
OTHER_ENDINGS = (
    "resigned",
    "timeout",
    "dead_end",
    "abandoned",
    "closed",
    "decided",
    "void",
    "forfeit",
    "too_long",
)
_KINDS = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
}


class BadRecord(ValueError):
    """The message names the first field or move that is wrong."""


def check_record(content: bytes) -> str:
    """Replay a record and return a line about it, or raise BadRecord."""
    record = _read(content)
    if _field(record, "format", int) != FORMAT:
        raise BadRecord(f"format: only format {FORMAT} is known.")
    rules = _rules(record)
    deck = _deck(record)
    chosen = {tidy(key): tidy(str(value)) for key, value in _field(record, "options", dict).items()}
    try:
        options = rules.house_rules(chosen)
    except ValueError as error:
        raise BadRecord(f"options: {error}") from None
    try:
        state = rules.deal(deck, options)
    except ValueError as error:
        raise BadRecord(f"deck: {error}") from None
    if fingerprint(deck, _field(record, "salt", str)) != tidy(_field(record, "fingerprint", str)):
        raise BadRecord("fingerprint: it is not that of this deck and salt.")
    if record.get("deal") is not None:
        _check_number(rules, _field(record, "deal", int), deck)
    if len(_field(record, "players", list)) != rules.seats_for(options):
        raise BadRecord(f"players: {rules.name} has {rules.seats_for(options)}.")
    if "helped" in record:
        _field(record, "helped", bool)
    entries = _words(record, "moves")
    reason = _check_result(rules, _replay(rules, state, entries), _field(record, "result", dict))
    count = f"{len(entries)} {'entry' if len(entries) == 1 else 'entries'}"
    return f"{rules.name}, {count}, ending: {reason}"


def _read(content: bytes) -> dict[str, Any]:
    if len(content) > MAX_BYTES:
        raise BadRecord(f"A record is at most {MAX_BYTES:,} bytes.")
    try:
        record = json.loads(content)
        json.dumps(record, ensure_ascii=False).encode()
    except UnicodeEncodeError as error:
        half = ord(error.object[error.start])
        raise BadRecord(f"This holds \\u{half:04x}, which is only half of a character.") from None
    except (ValueError, RecursionError) as error:
        raise BadRecord(f"This is not JSON: {error}") from None
    if not isinstance(record, dict):
        raise BadRecord("A record is one JSON object.")
    return record


def _field(record: dict[str, Any], name: str, kind: type) -> Any:
    if name not in record:
        raise BadRecord(f"{name}: this field is missing.")
    if type(record[name]) is not kind:
        raise BadRecord(f"{name}: this must be {_KINDS[kind]}.")
    return record[name]


def _words(record: dict[str, Any], name: str) -> list[str]:
    return [str(word) for word in _field(record, name, list)]


def _rules(record: dict[str, Any]) -> Rules[Any]:
    game = tidy(_field(record, "game", str))
    if game not in GAMES:
        raise BadRecord(f"game: this must be one of {', '.join(GAMES)}.")
    edition = (game, _field(record, "rules_version", int))
    if edition not in EDITIONS:
        raise BadRecord(f"rules_version: version {edition[1]} of these rules is not known.")
    return EDITIONS[edition]


def _deck(record: dict[str, Any]) -> Cards:
    codes = _words(record, "deck")
    try:
        return tuple(map(Card.parse, codes))
    except ValueError as error:
        raise BadRecord(f"deck: {error}") from None


def _check_number(rules: Rules[Any], number: int, deck: Cards) -> None:
    if not (rules.has_numbered_deals and number > 0 and rules.numbered_deal(number) == deck):
        raise BadRecord("deal: that number does not give this deck.")


def _replay(rules: Rules[Any], start: object, entries: list[str]) -> object:
    line: list[object] = [start]
    undone: list[object] = []
    floor = 1  # the line can't be undone to less than this length
    for number, entry in enumerate(entries, start=1):
        try:
            if rules.outcome(line[-1]):
                raise IllegalMove("The game is over.")
            if tidy(entry) == UNDO:
                if len(line) == floor:
                    raise IllegalMove("There is nothing to undo.")
                undone.append(line.pop())
            elif tidy(entry) == REDO:
                if not undone:
                    raise IllegalMove("There is nothing to redo.")
                line.append(undone.pop())
            else:
                move = rules.parse_move(entry)
                line.append(rules.apply(line[-1], move))
                undone.clear()
                floor = len(line) if rules.bars_undo(line[-2], move) else floor
        except IllegalMove as error:
            raise BadRecord(f"move {number} ({entry[:20]!r}): {error}") from None
    return line[-1]


def _check_result(rules: Rules[Any], state: object, result: dict[str, Any]) -> str:
    winner, reason = result.get("winner"), tidy(str(result.get("reason")))
    if (winner, reason) == (None, "void"):
        return reason  # a moderator can void a match however it stood
    if rules.places(state):
        _check_places(rules, state, result, reason)
    elif outcome := rules.outcome(state):
        if (winner, reason) != (outcome.winner, outcome.reason):
            expected = json.dumps({"winner": outcome.winner, "reason": outcome.reason})
            raise BadRecord(f"result: the moves give {expected}.")
    elif reason not in OTHER_ENDINGS:
        raise BadRecord("result: the moves leave the game unfinished.")
    elif winner not in ((0, 1) if rules.seats > 1 and reason != "void" else (None,)):
        raise BadRecord(f"result: that is not a possible winner of a game that ended: {reason}.")
    return reason


def _check_places(rules: Rules[Any], state: object, result: dict[str, Any], reason: str) -> None:
    """Whoever resigned is placed last, and a game that is unfinished needs all but one to have."""
    seats, leavers = range(len(rules.places(state))), result.get("resigned", [])
    are_seats = isinstance(leavers, list) and all(type(s) is int and s in seats for s in leavers)
    if not (are_seats and len(set(leavers)) == len(leavers) < len(seats)):
        raise BadRecord("result: resigned must list different seats, and not all of them.")
    outcome, places = rules.outcome(state), rules.places(state, leavers)
    if not outcome and (len(leavers) + 1 < len(seats) or reason not in ("resigned", "decided")):
        raise BadRecord("result: the moves leave the game unfinished.")
    if outcome and outcome.reason == "out" and outcome.winner in leavers:
        raise BadRecord("result: whoever went out can't have resigned.")
    expected = {
        "winner": first_alone(places),
        "reason": outcome.reason if outcome else reason,
        "places": list(places),
    }
    if {name: result.get(name) for name in expected} | {"reason": reason} != expected:
        raise BadRecord(f"result: the moves give {json.dumps(expected)}.")
