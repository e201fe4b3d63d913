"""The job loop and the search processes, when they fail."""

import itertools
import os
import signal
import threading
import time
from collections import Counter
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import QueuedMail
from common import job_loop
from common.job_loop import Job
from games import child
from tests.helpers import entries, invite
from tests.servers import until


def health(client):
    response = client.get(reverse("health"))
    return response.status_code, response.text


def test_the_computer_plays_after_its_idle_search_process_is_killed(clock, ann):
    os.kill(child.run(child.QUICK, os.getpid), signal.SIGTERM)
    match = invite(ann, kind="computer", level="hard", seat=1)
    for _ in range(2):  # the first try may come before the process has quite gone
        clock.wait(seconds=1)
    assert entries(match).startswith("t1-f")


def test_a_search_process_that_dies_at_work_is_replaced():
    with pytest.raises(ChildProcessError):
        child.run(child.QUICK, os._exit, 1)
    assert child.run(child.QUICK, abs, -1) == 1


def test_a_search_process_that_hangs_is_replaced(monkeypatch):
    hung = child.run(child.QUICK, os.getpid)
    with monkeypatch.context() as patch:
        patch.setitem(child.GIVE_UP_AFTER, child.QUICK, 0.05)
        with pytest.raises(ChildProcessError):
            child.run(child.QUICK, time.sleep, 60)
    assert child.run(child.QUICK, os.getpid) != hung


def test_a_failing_job_is_logged_with_its_traceback_and_is_ill_until_it_works(
    client, db, caplog, monkeypatch
):
    monkeypatch.setattr(job_loop, "RETRY_AFTER", 0.01)
    mended = threading.Event()

    def deal():
        if not mended.is_set():
            raise KeyError("seat")

    with job_loop.running([Job(deal, 0.01)]):
        until(job_loop.faults)
        assert health(client) == (503, "The job deal keeps failing.")
        mended.set()
        until(lambda: not job_loop.faults())
        assert health(client) == (200, "ok")
    assert caplog.text.count("Traceback") == 1
    assert 'raise KeyError("seat")' in caplog.text


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_dead_job_fails_the_health_check(client, db):
    def deal():
        raise SystemExit

    with job_loop.running([Job(deal, 0.01)]):
        until(job_loop.faults)
        assert health(client) == (503, "The job deal has stopped.")


def test_a_stuck_job_holds_up_no_other_and_is_ill_unless_waiting_is_its_work(monkeypatch):
    monkeypatch.setattr(job_loop, "STUCK_AFTER", 0)
    freed, passes = threading.Event(), itertools.count()

    def deal():
        freed.wait()

    def send():
        freed.wait()

    def count():
        next(passes)

    with job_loop.running([Job(deal, 1), Job(send, 1, waits=True), Job(count, 0, waits=True)]):
        until(lambda: next(passes) > 100 and job_loop.faults())
        assert job_loop.faults() == ["The job deal is stuck."]
        freed.set()


def test_a_sleeping_job_is_woken_when_it_has_work_and_no_other_is(transactional_db):
    passes = Counter()

    def job(name):
        rows = QueuedMail.objects.filter(subject=name)
        return Job(
            lambda: passes.update([name]), 3600, has_work=lambda now: [rows.filter(due_at__lte=now)]
        )

    with job_loop.running([job("due"), job("later")], look_every=0.01):
        for name, hours in (("due", 0), ("later", 1)):
            QueuedMail.objects.create(
                to=[], subject=name, due_at=timezone.now() + timedelta(hours=hours)
            )
        until(lambda: passes["due"] > 3)
    assert passes["later"] == 1
