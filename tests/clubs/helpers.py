"""Sets clubs and seasons up through the same actions as the site uses."""

from accounts.models import User
from games import jobs
from games.clubs.actions import clubs, seasons
from games.clubs.queries.season_tables import table_of
from games.matches.actions import endings, play
from games.matches.actions.changes import changing
from games.models import Match, Season
from tests.helpers import SOLITAIRE, fresh

NAMES = (
    *("Ann", "Bob", "Cat", "Dan", "Eva", "Fay", "Gus", "Hal", "Ida"),
    *("Jon", "Kim", "Lou", "Max", "Ned", "Ola", "Pam", "Roy"),
)


def people(count, after=0):
    return [User.objects.create_user(name) for name in NAMES[after : after + count]]


def club_of(organiser, *others, name="The Aces"):
    club = clubs.create(organiser, name)
    for user in others:
        clubs.join(club.token, user)
    return club


def season_of(club, game=SOLITAIRE, **terms):
    return seasons.start(club, club.organiser, game, {}, **terms)


def attend():
    while jobs.attend_to_seasons():
        pass


def playing(season, *users):
    matches = season.matches.filter(status=Match.Status.PLAYING)
    for user in users:
        matches = matches.filter(seats__user=user)
    return list(matches.order_by("created_at", "pk"))


def between(season, one, other):
    (match,) = playing(season, one, other)
    return match


def players_of(match):
    return [seat.user for seat in match.seating]


def move_once(match):
    """Whoever's turn it is makes a move of their own."""
    match = fresh(match)
    move = match.rules.legal_moves(match.position)[0]
    return play.make_move(match.pk, match.seat_to_move.user, str(move), match.ply)


def hand_the_turn_to(match, user):
    while (match := fresh(match)).seat_to_move.user != user:
        move_once(match)
    return match


def lose(season, loser, winner):
    match = endings.resign(move_once(between(season, loser, winner)).pk, loser)
    attend()
    return match


def draw(season, one, other):
    with changing(between(season, one, other).pk) as match:
        endings.end(match, Match.Ending.BLOCKED, None)
    attend()


def play_out(season):
    """The name that comes first in the alphabet wins."""
    for match in playing(season)[:1]:  # With no move at all, there would be no champion.
        move_once(match)
    while matches := playing(season):
        for match in matches:
            endings.resign(match.pk, max(players_of(match), key=str))
        attend()
    return Season.objects.get(pk=season.pk)


def points(season):
    table = table_of(season)
    return {str(table.players[row.player]): row.points for row in table.standings}
