"""What becomes of someone's games when their account is merged or closed."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import closing, policy
from accounts.models import User
from games import live
from games.clubs.actions import clubs
from games.deals.actions import races
from games.deals.actions.guests import adopt_attempts
from games.matches.actions import clocks, endings, help_marks
from games.matches.actions.changes import Refused, changing, lock_users, own_seat
from games.matches.queries import matches
from games.models import ChatMessage, Match, Notice, Reaction, Report, Seat
from games.moderation.actions import reports
from games.moderation.actions.moderation import take_out_of_play
from games.players import signals
from games.players.actions import blocks
from games.rules import Message

GUEST_LASTS = timedelta(days=90)


def close(user: User) -> None:
    """Erase the person. Their seats stay, without a name, for their opponents' sake."""
    for child in user.children.all():  # No child is left with nobody to look after them.
        close(child)
    # There may be 200 of these, each with a search for a dead end, so other writes go between.
    for seat in matches.unfinished(user).filter(match__kind=Match.Kind.SOLO):
        with changing(seat.match_id) as match:
            if match.is_playing:
                endings.give_up(match, match.seating[0])
    _erase(user)


@transaction.atomic
def _erase(user: User) -> None:
    if lock_users(user)[0].closed_at:
        return
    for child in user.children.all():  # One may have been added meanwhile.
        close(child)
    clubs.leave_all(user)
    endings.leave_everything(user, Match.Ending.RESIGNED)
    races.decline_all(user)
    ChatMessage.objects.filter(seat__user=user).update(text="")
    user.seats.update(typed_name="", here_until=None, share_token="")
    user.notices.all().delete()
    Notice.objects.filter(kind=Notice.Kind.CHAT, giver__user=user).delete()
    Reaction.objects.filter(Q(sender__user=user) | Q(reader__user=user)).delete()
    user.holidays.all().delete()
    user.games_shown.clear()
    user.ratings.all().delete()
    signals.account_closing.send(User, user=user)
    closing.erase(user)
    concerning = Q(reporter=user) | Q(match__seats__user=user)
    for report in Report.objects.filter(concerning).exclude(closed_at=None).distinct():
        reports.forget_closed_accounts(report)
    live.announce_person(user)
    live.shut_out(user.pk)


@transaction.atomic
def adopt_games(guest: User, user: User, *, signing_up: bool = False, device: str = "") -> None:
    """Give a guest's games to the account that they have just made or logged in to.

    `device` is the session in which they did so, which keeps its push.
    """
    guest_now, user_now = lock_users(guest, user)
    if guest_now.closed_at or user_now.closed_at:  # a form sent twice, or a race with closing
        return
    if user.seats.filter(match__seats__user=guest).exists():
        raise Refused(
            Message("You have played against {guest}, so those games stay theirs.", guest=guest)
        )
    endings.lock_everything_of(guest, user)
    unfinished = list(matches.unfinished(guest).values_list("match", flat=True))
    adopt_attempts(guest, user_now)
    guest.seats.update(user=user)
    help_marks.note_shown(guest.games_shown.values_list("pk", flat=True), user)
    for match_id in unfinished:
        with changing(match_id) as match:  # which also shows opponents the new name
            if match.deadline and match.seat_to_move.user == user and user.holiday_until:
                clocks.move_deadline(match, max(user.holiday_until - timezone.now(), timedelta()))
    guest.challenges.exclude(seats__user=user).update(invited=user)
    told_already = user.notices.exclude(match=None).values("match")
    guest.notices.exclude(match__in=told_already).update(user=user)
    reports.pass_on(guest, user)
    guest.push_subscriptions.filter(session_key=device).update(user=user)
    closing.hand_over(guest, user, signing_up=signing_up)
    blocks.cancel_challenges(user, policy.blocked_with(user))
    close(guest)
    if user_now.is_suspended:
        endings.leave_everything(user, Match.Ending.DECIDED, keeping_own_games=True)
    live.announce_person(user)


def settle_after_a_restore() -> None:
    """A restore keeps closures, suspensions and approvals, but brings back ended matches."""
    for user in User.objects.filter(password=closing.CLOSED_SINCE_THE_BACKUP):
        with transaction.atomic():
            User.objects.filter(pk=user.pk).update(closed_at=None)
            with suppress(Refused):
                if user.became:
                    adopt_games(user, user.became)
            close(user)
    with_people = Q(seats__result="", seats__match__kind__in=Match.BETWEEN_PEOPLE)
    in_a_season = Q(seasons__out="", seasons__season__ended_at=None)
    suspended = User.objects.filter(suspended_until__gt=timezone.now())
    for user in {*suspended.filter(with_people), *suspended.filter(in_a_season)}:
        with transaction.atomic():
            lock_users(user)
            take_out_of_play(user)
    for seat in Seat.objects.filter(match__ended_at=None, user__parent__isnull=False):
        if seat.user and not policy.may_look_on(seat.user, seat.match.people):
            with changing(seat.match_id) as match:
                if match.is_playing:
                    endings.void(match, Match.Void.UNAPPROVED)
                elif match.is_waiting:
                    endings.stop_waiting(own_seat(match, seat.user))


def close_forgotten_guests(most: int = 1000) -> int:
    in_play = Seat.objects.filter(
        result="", match__status=Match.Status.PLAYING, match__kind__in=Match.BETWEEN_PEOPLE
    )
    unseen = User.objects.filter(
        is_guest=True, closed_at=None, last_seen__lt=timezone.now().date() - GUEST_LASTS
    )
    guests = list(unseen.exclude(seats__in=in_play).filter(approvals=None)[:most])
    for guest in guests:
        close(guest)
    return len(guests)
