"""Works a season's table out from its matches, or from its rounds."""

from dataclasses import dataclass
from functools import cached_property

from games.clubs.scoring import POINTS, Finish, Result, Standing, standings, standings_of_rounds
from games.matches.queries import places
from games.models import Event, Fixture, Season, SeasonPlayer

_OF_A_RESULT = ("status", "ending", "winner", "kind", "ended_at", "forfeit_because")


@dataclass
class RoundRobin:
    season: Season
    players: dict[int, SeasonPlayer]  # by their users' ids
    fixtures: list[Fixture]

    @property
    def out(self) -> set[int]:
        """These players went with matches unplayed, so all their results leave the table."""
        if self.season.has_old_table:
            return set()
        return {user for user, each in self.players.items() if each.out and self.has_more(user)}

    def has_more(self, user: int) -> bool:
        return any(user in each.pair and not each.was_played for each in self.fixtures)

    @property
    def standings(self) -> list[Standing]:
        results = [Result(*each.pair, POINTS[each.result]) for each in self.fixtures if each.result]
        out = self.out
        return standings([user for user in self.players if user not in out], results)

    @property
    def is_complete(self) -> bool:
        return all(fixture.is_settled for fixture in self.fixtures)


@dataclass
class Rounds:
    season: Season
    players: dict[int, SeasonPlayer]
    races: list[Event]  # those that have opened and count, in order

    @property
    def out(self) -> set[int]:
        return {user for user, player in self.players.items() if player.out}

    def has_more(self, user: int) -> bool:
        if len(self.races) < self.season.rounds:
            return True
        last = self.races[-1]
        return not (last.closed or last.attempts.filter(seats__user=user, status="over").exists())

    @cached_property
    def finishes(self) -> dict[str, list[Finish]]:
        """Maps the id of each round that has closed to those who had a place in it."""
        found: dict[str, list[Finish]] = {race.pk: [] for race in self.races if race.closed}
        placed = places.placed().filter(event__in=found)
        for race, *finish in placed.values_list(
            "event", "user", places.place("match"), "match__score"
        ):
            found[race].append(Finish(*finish))
        return found

    @property
    def still_in(self) -> list[int]:
        return [user for user, player in self.players.items() if not player.out]

    @property
    def standings(self) -> list[Standing]:
        return standings_of_rounds(self.still_in, list(self.finishes.values()))

    @property
    def open_race(self) -> Event | None:
        return next((race for race in self.races if not race.closed), None)

    @property
    def is_complete(self) -> bool:
        is_the_last = len(self.races) == self.season.rounds or self.season.cut_short
        return not self.open_race and (is_the_last or not self.still_in)


Table = RoundRobin | Rounds


def table_of(season: Season) -> Table:
    players = {player.user_id: player for player in season.players.select_related("user")}
    if season.rounds:
        races = season.races.filter(cut_off=False).defer("deck").order_by("round")
        return Rounds(season, players, list(races))
    fixtures = season.fixtures.select_related("match").only(
        "season", "first", "second", "undealt", *(f"match__{name}" for name in _OF_A_RESULT)
    )
    return RoundRobin(season, players, list(fixtures))
