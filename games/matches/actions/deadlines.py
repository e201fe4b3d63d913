"""What happens to a match when its time comes, whether or not anyone is looking."""

from django.utils import timezone

from accounts import guests
from games.matches import signals
from games.matches.actions import endings, play
from games.matches.actions.changes import changing
from games.matches.queries import history
from games.models import Match, Notice


def attend(due: Match) -> None:
    now = timezone.now()
    if due.wake_at and (until := play.together_until(due)):
        due.wake_at = until
        if (later := due.next_due()) and later > now:  # nothing changes, so nobody need be told
            unchanged = Match.objects.filter(pk=due.pk, revision=due.revision)
            if unchanged.update(wake_at=until, due_at=later):
                return
    with changing(due.pk) as match:
        if match.is_waiting and match.expires_at <= now:
            endings.cancel(match, Match.Ending.EXPIRED)
        elif match.is_playing and match.deadline and match.deadline <= now:
            _time_out(match)
        elif match.is_playing and match.remind_at and match.remind_at <= now:
            match.reminded = True
            if player := match.seat_to_move.user:
                signals.news.send(Match, user=player, kind=Notice.Kind.REMINDER, match=match)
        elif match.is_playing and match.wake_at and match.wake_at <= now:
            play.move_on(match)


def _time_out(match: Match) -> None:
    late = match.seat_to_move
    if late.user and late.user.is_guest and not guests.are_welcome():
        endings.void(match, Match.Void.SHUT_OUT)
    elif late.user and late.user.parent and late.user.parent.is_suspended:
        endings.void(match, Match.Void.UNAPPROVED)
    elif late.opponent and history.has_moved(match, late.pk):
        endings.end(match, Match.Ending.TIMEOUT, late.opponent.number)
    elif late.opponent and match.season_id:
        endings.forfeit(match, late, Match.Forfeit.NO_MOVE)
    else:
        endings.void(match, Match.Void.NO_SHOW)
