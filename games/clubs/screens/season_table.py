"""A season's table, and the grid of matches or rounds from which a reader can check it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from django.urls import reverse

from accounts.models import User
from games.clubs.queries import seasons
from games.clubs.queries.season_tables import RoundRobin, Rounds, Table
from games.clubs.scoring import DRAW, LOSS, POINTS, WIN, points_in_a_round
from games.matches.screens.markup import Link
from games.models import Event, Fixture, Match, SeasonPlayer
from games.rules import Message
from games.rules.messages import wording

_RESULTS = {  # each with its look
    WIN: ("won", wording("{player} beat {other}")),
    DRAW: ("drawn", wording("{player} drew with {other}")),
    LOSS: ("lost", wording("{player} lost to {other}")),
}
_FORFEITS = {
    WIN: ("+", wording("{other} forfeited to {player}")),
    LOSS: ("–", wording("{player} forfeited to {other}")),
}


@dataclass(frozen=True)
class Line:
    player: User
    note: str
    look: str
    place: int | None = None  # There is none until there is a result, or for somebody who is out.
    points: str = "0"  # for programs
    score: str = "–"
    played: int | str = "–"
    tie_break: str = ""  # only where it is needed


@dataclass(frozen=True)
class Standings:
    lines: list[Line]
    about_those_out: list[str]

    @property
    def has_ties(self) -> bool:
        return any(line.tie_break for line in self.lines)


@dataclass(frozen=True)
class Mark:
    """One match in the cross-table, or one player's round."""

    sign: str
    look: str
    label: str
    url: str = ""
    cards: str = ""


@dataclass(frozen=True)
class Across:
    line: Line
    cells: list[list[Mark]]  # against each player in the table's order, or in each round


@dataclass(frozen=True)
class Grid:
    template: str
    rows: list[Across]
    rounds: list[Link] = field(default_factory=list)


def standings_of(table: Table, viewer: User) -> Standings:
    rows, out = table.standings, table.out
    has_results = any(row.played for row in rows)
    level = Counter(row.points for row in rows if has_results)

    def about(player: SeasonPlayer) -> tuple[User, str, str]:
        return player.user, _note(table, player), "own" if player.user == viewer else ""

    lines = [
        Line(
            *about(table.players[row.player]),
            place=row.place if has_results else None,
            points=f"{row.points:g}",
            score=in_halves(row.points),
            played=row.played,
            tie_break=in_halves(row.tie_break) if level[row.points] > 1 else "",
        )
        for row in rows
    ]
    lines += [Line(*about(player)) for user, player in table.players.items() if user in out]
    gone = (each for each in table.players.values() if _is_shown_as_out(table, each))
    return Standings(lines, [seasons.about_going(player, table.season) for player in gone])


def grid_of(table: Table, lines: list[Line]) -> Grid:
    return _by_round(table, lines) if isinstance(table, Rounds) else _by_opponent(table, lines)


def in_halves(points: float) -> str:
    whole, half = divmod(points, 1)
    return f"{whole:g}½".lstrip("0") if half else f"{whole:g}"


def _is_shown_as_out(table: Table, player: SeasonPlayer) -> bool:
    return bool(player.out) and (table.season.has_old_table or player.user_id in table.out)


def _note(table: Table, player: SeasonPlayer) -> str:
    if player.is_champion:
        return Message("Champion")
    if _is_shown_as_out(table, player):
        return Message.in_context("no longer playing in a season", "Out")
    is_away = not table.season.ended_at and player.user.is_on_holiday
    return Message("On holiday") if is_away else ""


def _by_opponent(table: RoundRobin, lines: list[Line]) -> Grid:
    names, out = {line.player.pk: str(line.player) for line in lines}, table.out
    marks = defaultdict(list)
    for fixture in table.fixtures:
        counts = out.isdisjoint(fixture.pair)
        for player, other in (fixture.pair, fixture.pair[::-1]):
            sign, look, said = _what_became_of(fixture, player, table, counts=counts)
            label = Message(said, player=names[player], other=names[other])
            if sign and not counts:
                look, label = "struck", Message("{result}, which doesn't count", result=label)
            marks[player, other].append(Mark(sign, look, label, _url(fixture.match)))
    rows = [Across(line, [marks[line.player.pk, other] for other in names]) for line in lines]
    return Grid("clubs/seasons/cross_table.html", rows)


def _what_became_of(
    fixture: Fixture, player: int, table: RoundRobin, *, counts: bool
) -> tuple[str, str, str]:
    """Gives a sign, a look and words. A block is private, so its match looks like any to come."""
    if fixture.result and (counts or fixture.was_played):
        points = POINTS[fixture.result]
        points = points if player == fixture.first_id else WIN - points
        sign, (look, said) = in_halves(points), _RESULTS[points]
        if not fixture.match or fixture.match.ending == Match.Ending.FORFEIT:
            sign, said = _FORFEITS[points]
        return sign, look, said
    if fixture.is_playing:
        return "•", "playing", wording("{player} v {other}: being played")
    if table.season.ended_at or not counts:
        return "", "unplayed", wording("{player} v {other}: not played")
    return "", "unplayed", wording("{player} v {other}: still to come")


def _url(match: Match | None) -> str:
    if not match or match.ending == Match.Ending.VOID or match.forfeit_because == Match.Forfeit.OUT:
        return ""
    return reverse("table" if match.is_playing else "replay", args=[match.pk])


def _by_round(table: Rounds, lines: list[Line]) -> Grid:
    rows = [
        Across(line, [[_in_round(table, race, line.player)] for race in table.races])
        for line in lines
    ]
    rounds = [Link(str(race.round), race.get_absolute_url()) for race in table.races]
    return Grid("clubs/seasons/rounds.html", rows, rounds)


def _in_round(table: Rounds, race: Event, player: User) -> Mark:
    named = {"player": str(player), "number": race.round}
    finishes = table.finishes.get(race.pk, [])
    if finish := next((each for each in finishes if each.player == player.pk), None):
        points = points_in_a_round(table.still_in, finishes).get(player.pk, 0)
        label = Message(
            "{player} in round {number}: points {points}, cards {cards}",
            points=points,
            cards=finish.cards,
            **named,
        )
        look = "struck" if not points else "won" if points == len(table.still_in) else "drawn"
        return Mark(str(points), look, label, race.get_absolute_url(), cards=str(finish.cards))
    if race.closed or player.pk in table.out:
        return Mark("–", "unplayed", Message("{player} had no place in round {number}", **named))
    label = Message("Round {number} is being played", number=race.round)
    return Mark("•", "playing", label, race.get_absolute_url())
