"""Founding a club, joining and leaving it, and what its organiser can do."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q

from accounts.models import User
from accounts.models.door import new_token
from accounts.models.user import FOR_GOOD
from accounts.policy import Right, may
from common.rates import Rate
from games import live
from games.clubs.actions import season_progress
from games.clubs.queries import clubs
from games.deals.actions import races
from games.matches.actions import endings
from games.matches.actions.changes import Refused, lock_users
from games.matches.queries import access
from games.models import Club, Event, SeasonPlayer
from games.notifications.actions import notices
from games.rules import Message
from games.words import say

NAMES = Rate("%d club name", "%d club names", 20, "day")
JOININGS = Rate("%d joining of a club", "%d joinings of a club", 30, "day")

Out = SeasonPlayer.Out


@transaction.atomic
def create(user: User, name: str) -> Club:
    (user,) = lock_users(user)
    _check_may_belong(user)
    if sent_twice := Club.objects.filter(organiser=user, name=name).first():
        return sent_twice
    if reason := clubs.why_no_more_clubs(user):
        raise Refused(reason)
    NAMES.spend(user.pk)
    club = Club.objects.create(name=name, named_by=user, organiser=user)
    club.members.create(user=user)
    return club


@transaction.atomic
def join(token: str, user: User) -> Club:
    (user,) = lock_users(user)
    _check_may_belong(user)
    club = Club.objects.select_for_update(no_key=True).filter(token=token).first()
    if not (club and club.organiser):
        raise Refused(Message("That link has just been replaced. Ask for the new one."))
    if access.is_member(club.pk, user):
        return club
    if reason := clubs.why_not_joinable(club, user):
        raise Refused(reason)
    JOININGS.spend(user.pk)
    admit(club, user)
    return club


def admit(club: Club, user: User) -> None:
    """Both are locked."""
    club.members.create(user=user)
    races.invite_latecomer(club.races.all(), user)
    live.announce_club(club.pk)


@transaction.atomic
def leave(club: Club, user: User) -> None:
    lock_users(user)
    _part(lock(club), user, Out.LEFT)


@transaction.atomic
def remove(club: Club, organiser: User, user: User) -> None:
    """The link is replaced too, or they could come straight back."""
    lock_users(user)
    club = lock_own(club, organiser)
    if user != organiser and access.is_member(club.pk, user):
        _part(club, user, Out.REMOVED)
        renew_link(club, organiser)
        notices.tell_of(user, "removed_from_club", {"club": club.name})  # as it is called now


def leave_all(user: User) -> None:
    """The user is locked, and their account is closing."""
    for club in _lock_everything_of(user, Out.LEFT):
        _part(club, user, Out.LEFT)


def suspend(user: User) -> None:
    """They stay a member. Only a suspension for good takes a club from its organiser."""
    for club in _lock_everything_of(user, Out.SUSPENDED):
        is_for_good = User.objects.filter(pk=user.pk, suspended_until__gte=FOR_GOOD).exists()
        if is_for_good and club.organiser == user and (heir := clubs.heir_to(club)):
            _pass_to(club, heir)
        live.announce_club(club.pk)


@transaction.atomic
def hand_on(club: Club, organiser: User, user: User) -> None:
    club = lock_own(club, organiser)
    if user.is_suspended or not (may(user, Right.RUN_CLUBS) and access.is_member(club.pk, user)):
        raise Refused(Message("{player} can't take the club over just now.", player=str(user)))
    if user != organiser:
        _pass_to(club, user)


@transaction.atomic
def renew_link(club: Club, organiser: User) -> None:
    Club.objects.filter(pk=lock_own(club, organiser).pk).update(token=new_token())
    live.announce_club(club.pk)


@transaction.atomic
def rename(club: Club, organiser: User, name: str) -> None:
    club = lock_own(club, organiser)
    if name == club.name:
        return
    if club.name_is_fixed:
        raise Refused(Message("A moderator has changed this club's name, so it stays as it is."))
    if organiser.is_muted:
        raise Refused(Message("You can't change a club's name while you are muted."))
    NAMES.spend(organiser.pk)
    Club.objects.filter(pk=club.pk).update(name=name, named_by=organiser)
    live.announce_club(club.pk)


def sit_out(club: Club, user: User, *, sits_out: bool) -> None:
    """Keeps a member out of the seasons to come. One that is under way goes on."""
    club.members.filter(user=user).update(sits_out=sits_out)
    live.announce_club(club.pk)


@transaction.atomic
def race(
    club: Club, host: User, days: int, options: dict[str, str], game: str = Event.GAME
) -> Event:
    """A member who has yet to finish the club's last race is taken to that."""
    lock_users(host, *User.objects.filter(memberships__club=club))
    if begun := clubs.unfinished_race(club, host):
        return begun
    if not (rivals := clubs.racers(club, host)):
        raise Refused(Message("There is nobody in the club to race just now."))
    return races.start_race(host, rivals, days, options, game, club)


def lock_own(club: Club, organiser: User) -> Club:
    club = lock(club)
    clubs.check_organises(club, organiser)
    return club


def lock(club: Club) -> Club:
    return Club.objects.select_for_update(no_key=True).get(pk=club.pk)


def _lock_everything_of(user: User, why: str) -> list[Club]:
    """Returns their clubs, having put them out of all their seasons."""
    theirs = Club.objects.filter(pk__in=user.memberships.values("club")).order_by("pk")
    locked = list(theirs.select_for_update(no_key=True))
    endings.lock_everything_of(user)
    season_progress.put_out(user.seasons.all(), why)
    return locked


def _check_may_belong(user: User) -> None:
    if not may(user, Right.RUN_CLUBS) or access.is_shut_out(user):
        raise PermissionDenied(say(Message("This account can't be in a club.")))


def _part(club: Club, user: User, why: str) -> None:
    for child in user.children.filter(memberships__club=club):  # They are there with their parent.
        _part(club, child, why)
    races.take_out(user.entries.filter(event__club=club))
    season_progress.put_out(user.seasons.filter(season__club=club), why)
    club.members.filter(user=user).delete()
    user.notices.filter(Q(club=club) | Q(season__club=club)).delete()  # they lead to its pages
    if club.organiser == user:
        _pass_to(club, clubs.heir_to(club))
    live.announce_club(club.pk)
    live.announce_inbox(user.pk)


def _pass_to(club: Club, user: User | None) -> None:
    club.organiser = user
    if not user:
        club.name = ""
    if not user or user.is_superuser:  # an owner's link can let people into the site
        club.token = new_token()
    club.save(update_fields=["organiser", "name", "token"])
    club.notices.filter(topic="made_organiser").delete()
    if user:
        notices.tell_of_club(user, "made_organiser", club)
    live.announce_club(club.pk)
