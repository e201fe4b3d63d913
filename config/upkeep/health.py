"""How the site is doing, in a line for each thing that its owner answers for."""

import shlex
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from email.utils import parseaddr
from importlib.metadata import version

from django.conf import settings
from django.utils import timezone

from accounts import mail
from accounts.models import PushSubscription, QueuedMail, User
from common import dates, job_loop
from config.database import daily_backups, sqlite
from games import failing_work
from games.models import Notice, Push
from games.rules import Message
from games.words import all_of

BACKUP_IS_LATE_AFTER = timedelta(hours=26)  # from the start of its day


@dataclass(frozen=True)
class Line:
    what: str
    says: str
    is_well: bool = True
    test: str = ""  # the route that tries it out


def lines(owner: User) -> list[Line]:
    failing = {each.kind for each in failing_work.failing_work()}
    return [
        Line(Message("Version"), version("double-solitaire")),
        Line(Message("Last backup"), *_backup()),
        Line(Message("Jobs"), *_jobs(any_fail=bool(failing - {QueuedMail, Notice, Push}))),
        Line(Message("Mail"), *_mail(any_fail=bool(failing & {QueuedMail, Notice}))),
        Line(Message("Push notifications"), *_push(any_fail=Push in failing)),
        Line(Message("Your own password"), _recovery(owner)),
    ]


def _backup() -> tuple[str, bool]:
    if not sqlite.is_in_use():
        return Message("The site does not back PostgreSQL up. Use pg_dump."), True
    if not (made := daily_backups.made()):
        return Message("There is no daily backup yet. If that lasts, the log says why."), False
    day, file = max(made.items())
    at = datetime.fromtimestamp(file.stat().st_mtime, UTC)
    facts = {"ago": dates.ago(at), "file": file}
    if timezone.now() - datetime.combine(day, time(), UTC) > BACKUP_IS_LATE_AFTER:
        return Message(
            "It is late, and the log says why. The last was {ago}: {file}", **facts
        ), False
    return Message("Made and checked {ago}: {file}", **facts), True


def _jobs(*, any_fail: bool) -> tuple[str, bool]:
    if late := failing_work.overdue_work():
        return Message("These are overdue. Is a worker running? {jobs}", jobs=all_of(late)), False
    if any_fail or job_loop.faults():
        return Message("A job is failing. The log says more."), False
    return Message("All are up to date."), True


def _mail(*, any_fail: bool) -> tuple[str, bool, str]:
    if not settings.SENDS_MAIL:
        return Message("None is sent, since EMAIL_URL is not set."), False, ""
    if any_fail:
        return _why_mail_waits(), False, "test_mail"
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    said = Message("It is sent as {sender}, and none is failing.", sender=sender)
    return said, True, "test_mail"


def _why_mail_waits() -> str:
    for kind in (QueuedMail, Notice):
        waiting = kind._default_manager.filter(due_at__isnull=False, failures__gt=0)
        refused = waiting.filter(last_error__startswith=mail.MailRefused.__name__)
        if error := refused.values_list("last_error", flat=True).first():
            words = error.partition(": ")[2]
            return Message("Some is waiting, since the mail server says: {words}", words=words)
    return Message("Some is failing. A test shows why.")


def _recovery(owner: User) -> str:
    command = f"`double-solitaire changepassword {shlex.quote(owner.username)}`"
    return Message("If you forget it, run {command} on the server.", command=command)


def _push(*, any_fail: bool) -> tuple[str, bool, str]:
    if any_fail:
        return Message("Some are failing. The log says more."), False, "test_push"
    if count := PushSubscription.objects.count():
        said = Message(
            "{count} device has them on, and none is failing.",
            "{count} devices have them on, and none is failing.",
            count=count,
        )
        return said, True, "test_push"
    if settings.SITE_URL.startswith("https:"):
        return Message("No device has turned them on yet."), True, "test_push"
    return Message("Browsers allow them only if SITE_URL is an https address."), False, ""
