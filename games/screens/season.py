"""A season's page: its table, and its cross-table."""

from collections import defaultdict
from dataclasses import dataclass
from urllib.parse import urlencode

from django.db.models import F, QuerySet
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from accounts.models import User
from games.models import Fixture, Match, Season, SeasonPlayer, Seat
from games.queries import clubs, matches, seasons
from games.queries.access import Visitor
from games.rules import Message
from games.rules.messages import wording
from games.rules.seasons import AT_A_TIME, DRAW, LOSS, WIN, Standing
from games.screens.markup import Control, Link
from games.screens.rows import Row, seat_rows
from games.screens.terms import Terms, pace_as_a_sentence
from games.words import all_of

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
    place: int | None  # none until there is a result
    player: User
    points: str  # for programs
    score: str
    played: int
    note: str
    look: str


@dataclass(frozen=True)
class Mark:
    """One match in the cross-table."""

    sign: str
    look: str
    label: str
    url: str

    def __str__(self) -> SafeString:
        tag = '<a href="{3}"' if self.url else '<span role="img"'
        markup = tag + ' class="{1}" aria-label="{2}">{0}' + ("</a>" if self.url else "</span>")
        return format_html(markup, self.sign, self.look, self.label, self.url)


@dataclass(frozen=True)
class Across:
    line: Line
    cells: list[list[Mark]]  # against each player, in the table's order


@dataclass(frozen=True)
class Again:
    """Another season on the same terms."""

    url: str
    fields: dict[str, object]
    control: Control


@dataclass(frozen=True)
class Summary:
    """What the club's page shows of a season too."""

    title: str
    url: str
    about: str
    champion: str
    lines: list[Line]
    again: Again | None


@dataclass(frozen=True)
class SeasonPage:
    summary: Summary
    club: Link
    club_id: str
    your_turn: list[Row]
    their_turn: list[Row]
    own_progress: str
    across: list[Across]
    terms: Terms
    call_off_url: str


def season_for(season: Season, viewer: User) -> SeasonPage:
    table = seasons.table_of(season)
    summary = summary_of(season, viewer, table)
    waiting = matches.unfinished(viewer).exclude(match__turn=F("number"))
    may_call_off = season.club.organiser_id == viewer.pk and seasons.may_be_called_off(season)
    return SeasonPage(
        summary,
        Link(str(season.club), season.club.get_absolute_url()),
        season.club_id,
        own_rows(matches.waiting_for(viewer).filter(match__season=season)),
        own_rows(waiting.filter(match__season=season)),
        _progress(table, viewer),
        _across(table, summary.lines),
        Terms(season.rules.choices(season.options), pace_as_a_sentence(season.days_a_turn)),
        reverse("call_off_season", args=[season.club_id, season.pk]) if may_call_off else "",
    )


def summary_of(season: Season, viewer: User, table: seasons.Table) -> Summary:
    settled = sum(fixture.is_settled for fixture in table.fixtures)
    progress = Message(
        "{game} · {done} of {count} match done",
        "{game} · {done} of {count} matches done",
        game=season.rules.name,
        done=settled,
        count=len(table.fixtures),
    )
    return Summary(
        Message("Season {number}", number=season.number),
        season.get_absolute_url(),
        season.rules.name if season.ended_at else progress,
        seasons.who_won(season, viewer) if season.ended_at else "",
        [_line(row, table, viewer) for row in table.standings],
        _again(season, viewer),
    )


def who_would_play(available: list[User]) -> str:
    if not Season.FEWEST_PLAYERS <= len(available) <= Season.MOST_PLAYERS:
        return ""
    names = all_of(str(user) for user in available)
    return Message(
        "{players} will play. That is {count} match each, if they all meet once.",
        "{players} will play. That is {count} matches each, if they all meet once.",
        players=names,
        count=len(available) - 1,
    )


def in_halves(points: float) -> str:
    whole, half = divmod(points, 1)
    return f"{whole:g}½".lstrip("0") if half else f"{whole:g}"


def own_rows(seats: QuerySet[Seat]) -> list[Row]:
    own = seats.order_by("match__deadline", "pk")
    return seat_rows(matches.listed(own, with_state=True))


def _line(row: Standing, table: seasons.Table, viewer: User) -> Line:
    player = table.players[row.player]
    return Line(
        row.place if any(fixture.points is not None for fixture in table.fixtures) else None,
        player.user,
        f"{row.points:g}",
        in_halves(row.points),
        row.won + row.drawn + row.lost,
        _note(player),
        "own" if player.user == viewer else "",
    )


def _note(player: SeasonPlayer) -> str:
    """Why somebody is out is nobody else's business."""
    if player.is_champion:
        return Message("Champion")
    if player.out:
        return Message.in_context("no longer playing in a season", "Out")
    is_away = player.place is None and player.user.is_on_holiday
    return Message("On holiday") if is_away else ""


def _progress(table: seasons.Table, viewer: User) -> str:
    player = table.players.get(viewer.pk)
    if not player or player.place:
        return ""
    if player.out:
        return Message("You are out of this season, and can play in the next.")
    own = [fixture for fixture in table.fixtures if viewer.pk in fixture.pair]
    if to_come := sum(not (fixture.is_settled or fixture.is_playing) for fixture in own):
        return Message(
            "You have {count} more match to come. It is dealt once you both have room for it.",
            "You have {count} more matches to come. Each player has up to {most} at a time.",
            count=to_come,
            most=AT_A_TIME,
        )
    is_done = all(fixture.is_settled for fixture in own)
    return Message("You have played all your matches.") if is_done else ""


def _across(table: seasons.Table, lines: list[Line]) -> list[Across]:
    names = {line.player.pk: str(line.player) for line in lines}
    marks = defaultdict(list)
    for fixture in table.fixtures:
        (first, second), points, url = fixture.pair, fixture.points, _url(fixture.match)
        theirs = None if points is None else WIN - points
        marks[first, second].append(_mark(fixture, points, url, names[first], names[second]))
        marks[second, first].append(_mark(fixture, theirs, url, names[second], names[first]))
    return [Across(line, [marks[line.player.pk, other] for other in names]) for line in lines]


def _url(match: Match | None) -> str:
    if not match or match.ending == Match.Ending.VOID:
        return ""
    return reverse("table" if match.is_playing else "replay", args=[match.pk])


def _mark(fixture: Fixture, points: float | None, url: str, player: str, other: str) -> Mark:
    if points is not None:
        sign, (look, said) = in_halves(points), _RESULTS[points]
        if not fixture.match or fixture.match.ending == Match.Ending.FORFEIT:
            sign, said = _FORFEITS[points]
    elif fixture.undealt:
        sign, look, said = "×", "unplayed", wording("{player} v {other}: not played")
    elif fixture.is_playing:
        sign, look, said = "•", "playing", wording("{player} v {other}: being played")
    else:
        sign, look, said = "", "to-come", wording("{player} v {other}: still to come")
    return Mark(sign, look, Message(said, player=player, other=other), url)


def _again(season: Season, viewer: User) -> Again | None:
    club = season.club
    if not season.ended_at or club.organiser_id != viewer.pk or seasons.under_way(club):
        return None
    url, label = reverse("new_season", args=[club.pk]), Message("Play another season")
    fields = {"game": season.game, "days": season.days_a_turn, "times_round": season.times_round}
    fields |= season.options
    control = Control(label, look="primary")
    available = len(clubs.available(clubs.members_of(club)))
    if available < Season.FEWEST_PLAYERS:
        return None
    if available > Season.MOST_PLAYERS:
        control = Control(label, href=f"{url}?{urlencode(fields)}", look="primary")
    return Again(url, fields, control)


def trophy_rows(player: User, viewer: Visitor) -> list[Row]:
    """A club's name is for its members alone."""
    return [
        Row(
            season.get_absolute_url() if season.is_open_to_viewer else "",
            str(season) if season.is_open_to_viewer else Message("A club's season"),
            when_and_what(season),
        )
        for season in seasons.trophies_of(player, viewer)
    ]


def when_and_what(season: Season) -> str:
    month = dateformat.format(timezone.localtime(season.ended_at), gettext("F Y"))
    return Message("{game}, {date}", game=season.rules.name, date=month)
