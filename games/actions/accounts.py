"""What becomes of someone's games when their account is merged or closed."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts import closing
from accounts.models import User
from games import live
from games.actions import endings, reports
from games.actions.changes import changing, lock_user
from games.models import Match, Message, Rating, Report, Seat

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
    lock_user(guest)
    against_self = list(user.seats.filter(match__seats__user=guest).values_list("match", flat=True))
    for match_id in against_self:
        with changing(match_id) as match:
            if match.is_playing:
                endings.void(match)
    seats = guest.seats.exclude(match__in=against_self)
    unfinished = list(seats.filter(result="").values_list("match", flat=True))
    seats.update(user=user)
    guest.challenges.exclude(seats__user=user).update(invited=user)
    guest.entries.exclude(event__in=user.entries.values("event")).update(user=user)
    guest.notices.exclude(match__in=user.notices.exclude(match=None).values("match")).update(
        user=user
    )
    guest.reports.update(reporter=user)
    guest.reports_against.update(player=user)
    closing.hand_over(guest, user)
    close(guest)
    for match_id in unfinished:
        with changing(match_id):
            pass  # so that opponents see the new name


def close_forgotten_guests() -> None:
    in_play = Seat.objects.filter(
        result="", match__status=Match.Status.PLAYING, match__kind__in=Match.BETWEEN_PEOPLE
    )
    unseen = User.objects.filter(
        is_guest=True, closed_at=None, last_seen__lt=timezone.now().date() - GUEST_LASTS
    )
    for guest in unseen.exclude(seats__in=in_play)[:1000]:
        close(guest)
