"""Opens the rounds of a patience season, one race after another."""

from accounts.models import User
from games.actions import events, races
from games.models import Event, Season
from games.queries.season_tables import Rounds


def move_on(table: Rounds) -> None:
    if table.open_race or table.is_complete:
        return
    season = table.season
    race = Event(
        season=season,
        round=len(table.races) + 1,
        game=season.game,
        rules_version=season.rules.version,
        options=season.options,
    )
    still_in = [player.user for player in table.players.values() if not player.out]
    events.open_race(race, season.days_a_turn, still_in)
    table.races.append(race)


def let_the_open_round_go(season: Season, organiser: User) -> None:
    """It scores nothing, but becomes an ordinary race, so that a game that was begun can end."""
    for race in season.races.filter(closed=False).select_for_update(no_key=True):
        races.drop_out(race.entrants.filter(match=None))
        race.season, race.round, race.host, race.club = None, None, organiser, season.club
        race.save(update_fields=["season", "round", "host", "club"])
