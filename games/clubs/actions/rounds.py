"""Opens the rounds of a patience season, one race after another."""

from games.clubs.queries.season_tables import Rounds
from games.deals.actions import races
from games.models import Event, Season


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
    races.open_race(race, season.days_a_turn, still_in)
    table.races.append(race)


def cut_off(season: Season) -> None:
    """The open round will score nothing, but a game that was begun in it can be finished."""
    for race in season.races.filter(closed=False).select_for_update(no_key=True):
        races.drop_out(race.entrants.filter(match=None))
        race.cut_off = True
        race.save(update_fields=["cut_off"])
