"""What entrants are told of their races, and of the rounds of a season."""

from django.contrib.humanize.templatetags.humanize import ordinal

from accounts.models import User
from games.deals.queries import standings
from games.models import Event, Notice
from games.notifications.wording import BY_KIND
from games.rules import Message
from games.words import all_of, in_turn


def _about_opening(notice: Notice) -> str:
    race = notice.event
    assert race
    if race.season_id:
        return Message(
            "Round {number} of your club's season of {game} is open",
            number=race.round,
            game=race.rules.name,
        )
    return Message(
        "You are invited to a race at {game}, by {player}",
        game=race.rules.name,
        player=str(race.host),
    )


def _about_closing(notice: Notice) -> str:
    race = notice.event
    assert race
    closed = Message("{player}'s race has closed.", player=str(race.host))
    if race.season_id:
        closed = Message("Round {number} of your club's season has closed.", number=race.round)
    return in_turn(closed, _how_it_ended(race, notice.user))


def _how_it_ended(race: Event, user: User) -> str:
    places = {row.entrant.user: row.place for row in standings.standings(race, None) if row.place}
    winners = [str(each) for each, place in places.items() if place == 1 and each != user]
    own = places.get(user)
    names = all_of(winners)
    if own == 1 and winners:
        return Message("You share first place with {players}.", players=names)
    if own == 1:
        return Message("You won!")
    if not winners:
        return Message("Nobody played.")
    if len(winners) == 1:
        won = Message("{player} won.", player=names)
    else:
        won = Message("{players} share first place.", players=names)
    # Translators: The place is an ordinal number, such as 3rd.
    return in_turn(won, own and Message("You came {place}.", place=ordinal(own)))


BY_KIND.update({Notice.Kind.RACE: _about_opening, Notice.Kind.RACE_OVER: _about_closing})
