from typing import Any

from django.dispatch import receiver
from django.http import HttpRequest

from accounts.admission import asked_for_a_link
from games.clubs.actions.season_progress import wake_seasons
from games.clubs.queries import clubs
from games.deals.signals import race_closed
from games.matches.signals import result_changed
from games.models import Event, Match, Season


@receiver(asked_for_a_link)
def admit_by_an_owners_club(request: HttpRequest, **kwargs: Any) -> bool:
    club = clubs.at_the_end_of(request.session.get("club_link", ""))
    return bool(club and clubs.link_is_a_sign_up_link(club))


@receiver(result_changed)
def move_the_season_on(match: Match, **kwargs: Any) -> None:
    if match.season_id:
        wake_seasons(Season.objects.filter(pk=match.season_id))
    elif match.event and match.event.closed:  # A void changes the places of a round.
        wake_seasons(Season.objects.filter(races=match.event))


@receiver(race_closed)
def open_the_next_round(race: Event, **kwargs: Any) -> None:
    if race.season_id:
        wake_seasons(Season.objects.filter(pk=race.season_id))
