"""What becomes of someone's games when their account is merged or closed."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import closing
from accounts.models import User
from games import live
from games.actions import endings, reports
from games.actions.changes import changing, lock_matches, lock_user
from games.models import Match, Message, Rating, Report, Seat
from games.queries import matches

GUEST_LASTS = timedelta(days=90)


@transaction.atomic
def close(user: User) -> None:
    """Erase the person. Their seats stay, without a name, for their opponents' sake."""
    lock_user(user)
    endings.leave_everything(user, Match.Ending.RESIGNED)
    Message.objects.filter(seat__user=user).update(text="")
    user.seats.update(typed_name="")
    user.notices.all().delete()
    user.holidays.all().delete()
    Rating.objects.filter(user=user).delete()
    closing.erase(user)
    concerning = Q(reporter=user) | Q(match__seats__user=user)
    for report in Report.objects.filter(concerning).exclude(closed_at=None).distinct():
        reports.forget_closed_accounts(report)
    live.shut_out(user.pk)


@transaction.atomic
def adopt_games(guest: User, user: User) -> None:
    """Give a guest's games to the account that they have just made or logged in to."""
    for each in sorted((guest, user), key=lambda each: each.pk):
        lock_user(each)
    unfinished = lock_matches(matches.unfinished(guest).values_list("match", flat=True))
    against_self = list(user.seats.filter(match__seats__user=guest).values_list("match", flat=True))
    guest.seats.exclude(match__in=against_self).update(user=user)
    for match_id in unfinished:
        with changing(match_id) as match:  # which also shows opponents the new name
            if match.is_playing and match_id in against_self:
                endings.void(match)
            elif match.deadline and match.seat_to_move.user == user and user.holiday_until:
                match.deadline += max(user.holiday_until - timezone.now(), timedelta())
    guest.challenges.exclude(seats__user=user).update(invited=user)
    guest.entries.exclude(event__in=user.entries.values("event")).update(user=user)
    told_already = user.notices.exclude(match=None).values("match")
    guest.notices.exclude(match__in=told_already).update(user=user)
    reports.pass_on(guest, user)
    closing.hand_over(guest, user)
    close(guest)
    if user.is_suspended:
        endings.leave_everything(user, Match.Ending.DECIDED, keeping_own_games=True)


def close_forgotten_guests(most: int = 1000) -> int:
    in_play = Seat.objects.filter(
        result="", match__status=Match.Status.PLAYING, match__kind__in=Match.BETWEEN_PEOPLE
    )
    unseen = User.objects.filter(
        is_guest=True, closed_at=None, last_seen__lt=timezone.now().date() - GUEST_LASTS
    )
    guests = list(unseen.exclude(seats__in=in_play)[:most])
    for guest in guests:
        close(guest)
    return len(guests)
