import asyncio
from collections import Counter
from datetime import timedelta
from email import message_from_bytes
from functools import partial

import pytest
from aiosmtpd.controller import Controller
from django.core.mail import EmailMessage
from django.core.management import call_command
from django.utils import timezone

from accounts.mail import Outbox
from accounts.models import QueuedMail
from games.matches.actions import deadlines
from games.models import Match, Rating
from tests import helpers
from tests.faults.play import at_once, script
from tests.servers import PATIENCE, Worker, free_port, until
from tests.vectors import EXAMPLE

pytestmark = pytest.mark.slow


@pytest.fixture
def two_servers(redis, serve):
    return [serve(REDIS_URL=redis.url, JOBS="off") for _ in range(2)]


def rated_match(first, second, moves):
    match = helpers.begin(first, second, rated=True, days_a_turn=1)
    return helpers.make(match, helpers.opening(EXAMPLE, moves))


def run_out_of_time(*matches):
    past = timezone.now() - timedelta(seconds=1)
    timed = Match.objects.filter(pk__in=[match.pk for match in matches]).exclude(deadline=None)
    timed.update(deadline=past, due_at=past)


def test_of_fifty_copies_of_a_move_across_two_processes_one_is_made(two_servers, visitor, ann):
    game = helpers.klondike(ann)
    browsers = [visitor(server, ann) for server in two_servers]
    answers = at_once(*[partial(browser.move, game.pk, "draw", 0) for browser in browsers] * 25)
    statuses = Counter(answer.status_code for answer in answers)
    assert statuses[200] == 1
    assert statuses.keys() <= {200, 409, 503}  # 503: it waited too long for its turn at the lock
    assert helpers.entries(game) == "draw"


def test_a_winning_move_a_timeout_and_a_resignation_race_to_one_result(
    two_servers, visitor, ann, bob
):
    seat, last_move = script(EXAMPLE)[-1]
    mover, resigner = (visitor(server, (ann, bob)[seat]) for server in two_servers)
    for played, rivals in enumerate(["timeout", "resignation", "timeout resignation"] * 2, 1):
        match = rated_match(ann, bob, -1)
        run_out_of_time(match)
        acts = {
            "timeout": partial(deadlines.attend, match),
            "resignation": partial(resigner.submit, helpers.url("resign", match)),
        }
        move = partial(mover.move, match.pk, last_move, match.ply)
        answer, *_ = at_once(move, *(acts[rival] for rival in rivals.split()))

        after = helpers.fresh(match)
        assert after.is_over
        assert answer.status_code == (200 if after.ply > match.ply else 422)
        assert (after.ending in ("timeout", "resigned")) == (after.ply == match.ply)
        assert [rating.matches for rating in Rating.objects.all()] == [played, played]
    for user in ann, bob:
        changes = sum(user.seats.values_list("mu_change", flat=True))
        assert Rating.objects.get(user=user).mu == pytest.approx(Rating.START_MU + changes)
    call_command("verify")


class MailServer:
    """Holds the first mail until a second arrives, which shows two workers to be at work."""

    def __init__(self):
        self.subjects, self.both_came = [], asyncio.Event()

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.subjects.append(message_from_bytes(envelope.content)["Subject"])
        if len(self.subjects) > 1:
            self.both_came.set()
        await self.both_came.wait()
        return "250 OK"


@pytest.fixture
def mail_server():
    smtp = Controller(
        MailServer(), "127.0.0.1", free_port(), ready_timeout=PATIENCE, server_hostname="localhost"
    )
    smtp.start()
    yield smtp
    smtp.stop()


def test_two_workers_do_each_job_once(redis, mail_server, serve, visitor, ann, bob):
    env = {"REDIS_URL": redis.url, "EMAIL_URL": f"smtp://127.0.0.1:{mail_server.port}"}
    both_moved = [seat for seat, _ in script(EXAMPLE)].index(1) + 1
    matches = [rated_match(ann, bob, both_moved) for _ in range(30)]
    socket = visitor(serve(JOBS="off", **env), ann).socket()
    workers = [serve(Worker, **env) for _ in range(2)]

    subjects = [f"Mail {n:02}" for n in range(60)]
    Outbox().send_messages([EmailMessage(each, "Hello", to=["a@example.org"]) for each in subjects])
    run_out_of_time(*matches)
    ended = set()
    while len(ended) < len(matches):  # and the workers reach the web process's sockets
        ended.add(socket.hear(topic="match", turn="over")["id"])
    until(lambda: not QueuedMail.objects.exists())

    assert [worker.stop() for worker in workers] == [0, 0]
    assert sorted(mail_server.handler.subjects) == subjects
    assert [rating.matches for rating in Rating.objects.all()] == [30, 30]
    assert not any(worker.bugs for worker in workers)
