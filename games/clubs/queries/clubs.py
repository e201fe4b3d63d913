"""Who is in a club, and what its members are doing."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import Count, Max, OuterRef, Q, QuerySet, Subquery

from accounts import policy
from accounts.models import SignUpPolicy, User
from accounts.policy import Right, may
from common.prepared import Blank, prepared
from games.matches.queries.access import Visitor
from games.matches.queries.matches import seating
from games.models import Club, Event, Match, Member, Season
from games.rules import Message
from games.words import say

ON_SHOW = 24  # as many as a full season has at once


@prepared
def clubs_of(user: Blank) -> QuerySet[Any]:
    """Each club comes with its `size`, and the number of its `season` under way."""
    under_way = Season.objects.filter(club=OuterRef("pk"), ended_at=None).order_by("-number")
    return (
        Club.objects.filter(pk__in=Member.objects.filter(user=user).values("club"))
        .annotate(size=Count("members"), season=Subquery(under_way.values("number")[:1]))
        .order_by("created_at", "pk")
    )


def members_of(club: Club) -> list[Member]:
    return list(club.members.select_related("user"))


def available(members: list[Member]) -> list[User]:
    """Finds the members who could play in a season that began now."""
    return [each.user for each in members if not (each.sits_out or each.user.is_suspended)]


def heir_to(club: Club) -> User | None:
    """Picks the longest-standing other member, passing over any who are suspended if it can."""
    others = [each.user for each in members_of(club) if each.user_id != club.organiser_id]
    able = (user for user in others if may(user, Right.RUN_CLUBS))
    return min(able, key=lambda user: user.is_suspended, default=None)


def racers(club: Club, host: User) -> list[User]:
    """Lists the others whom this member can invite."""
    others = (each.user for each in members_of(club) if each.user != host)
    return policy.company_for(host, (user for user in others if not user.is_suspended))


def unfinished_race(club: Club, user: User) -> Event | None:
    entries = user.entries.filter(event__club=club, event__closed=False, match__ended_at=None)
    races = (entry.event for entry in entries.select_related("event"))
    return next((race for race in races if race.is_open), None)


def why_not_joinable(club: Club, user: Visitor) -> str:
    """Says why this visitor can't join, or nothing if they can, once they have an account."""
    if (
        isinstance(user, User)
        and club.organiser
        and policy.blocked_with(user).contains(club.organiser)
    ):
        return Message("This invitation isn't open to you.")
    if club.members.count() >= Club.MAX_MEMBERS:
        return Message(
            "This club is full: it has {count} member.",
            "This club is full: it has {count} members.",
            count=Club.MAX_MEMBERS,
        )
    return why_no_more_clubs(user) if isinstance(user, User) else ""


def why_no_more_clubs(user: User) -> str:
    if user.memberships.count() >= Club.MAX_EACH:
        return Message(
            "You are in {count} club, which is the most. Leave one first.",
            "You are in {count} clubs, which is the most. Leave one first.",
            count=Club.MAX_EACH,
        )
    return ""


def at_the_end_of(token: str) -> Club | None:
    clubs = Club.objects.exclude(organiser=None).select_related("organiser")
    return clubs.filter(token=token).first()


def link_is_a_sign_up_link(club: Club) -> bool:
    """An owner's club link also lets people sign up, where that takes a link."""
    is_an_owners = club.organiser and club.organiser.is_superuser
    return bool(is_an_owners) and SignUpPolicy.takes_a_link()


def on_show(club: Club, viewer: User) -> QuerySet[Match]:
    """Lists other members' matches: those of the club's seasons, and any that are public."""
    theirs = Match.objects.filter(seats__user__memberships__club=club, seats__result="")
    watchable = Q(public=True) | Q(season__club=club)
    playing = Match.objects.filter(watchable, pk__in=theirs, status=Match.Status.PLAYING)
    playing = playing.exclude(seats__user=viewer).defer("deck", "state")
    return playing.prefetch_related(seating()).order_by("-changed_at", "pk")[:ON_SHOW]


def open_challenges(user: User) -> dict[int, Match]:
    """Maps the other player's id to each challenge that was made or received."""
    own = user.seats.filter(result="").values("match")
    waiting = Match.objects.filter(Q(invited=user) | Q(pk__in=own), status=Match.Status.WAITING)
    challenges = waiting.exclude(invited=None).annotate(host=Max("seats__user"))
    return {
        match.host if match.invited_id == user.pk else match.invited_id or 0: match
        for match in challenges.only("token", "invited")
    }


def check_organises(club: Club, user: User) -> None:
    if club.organiser_id != user.pk:
        raise PermissionDenied(say(Message("Only the club's organiser can do that.")))
