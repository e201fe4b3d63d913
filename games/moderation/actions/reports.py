"""Players' reports, and the evidence that they keep."""

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from common.rates import Rate
from games.matches.actions.changes import Refused
from games.models import ChatMessage, Club, Match, Report
from games.notifications.actions import notices
from games.rules import Message

REPORTS = Rate("%d report", "%d reports", 20, "day")
LINES_EITHER_SIDE = 15


def file(
    reporter: User,
    player: User,
    reason: str,
    details: str,
    match: Match | None = None,
    message: ChatMessage | None = None,
    club: Club | None = None,
) -> Report:
    if player == reporter:
        raise Refused(Message("You can't report yourself."))
    subject = {"player": player, "match": match, "message": message, "club": club}
    if reporter.reports.filter(**subject, closed_at=None).exists():
        raise Refused(Message("You have reported this already. A moderator will look at it."))
    REPORTS.spend(reporter.pk)
    # A watcher's report must not lay the players' private chat open.
    seated = match and match.seats.filter(user=reporter).exists()
    chat = _chat_around(match, message) if match and seated else []
    return reporter.reports.create(
        **subject, reason=reason, details=details, chat=chat, club_name=club.name if club else ""
    )


def uphold(report: Report) -> None:
    if _close(report):
        notices.tell_of(report.reporter, "report_upheld", {})


def dismiss(report: Report, reason: str) -> None:
    if _close(report):
        notices.tell_of(report.reporter, "report_dismissed", {"reason": reason})


def _close(report: Report) -> bool:
    closing = Report.objects.filter(pk=report.pk, closed_at=None).update(closed_at=timezone.now())
    if closing:
        forget_closed_accounts(report)
    return bool(closing)


def pass_on(guest: User, user: User) -> None:
    """Signing up is no way out of a report."""
    concerning = Report.objects.filter(Q(reporter=guest) | Q(player=guest))
    for report in concerning:
        for line in report.chat:
            line["user"] = user.pk if line["user"] == guest.pk else line["user"]
        report.save(update_fields=["chat"])
    guest.reports.update(reporter=user)
    guest.reports_against.update(player=user)


def forget_closed_accounts(report: Report) -> None:
    """What someone wrote outlives their account only while a report about it is open."""
    authors = User.objects.filter(pk__in={line["user"] for line in report.chat})
    gone = set(authors.exclude(closed_at=None).values_list("pk", flat=True))
    report.chat = [line for line in report.chat if line["user"] not in gone]
    if User.objects.filter(pk=report.reporter_id).exclude(closed_at=None).exists():
        report.details = ""
    report.save(update_fields=["chat", "details"])


def _chat_around(match: Match, message: ChatMessage | None) -> list[dict[str, object]]:
    said = match.messages.exclude(text="").select_related("seat")
    earlier = (said.filter(pk__lte=message.pk) if message else said).order_by("-pk")
    later = said.filter(pk__gt=message.pk).order_by("pk") if message else said.none()
    lines = [*list(earlier[: LINES_EITHER_SIDE + 1])[::-1], *later[:LINES_EITHER_SIDE]]
    return [
        {
            "id": m.pk,
            "user": m.seat.user_id,
            "text": m.text,
            "at": f"{m.sent_at:%Y-%m-%d %H:%M} UTC",
        }
        for m in lines
    ]
