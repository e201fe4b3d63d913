from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone

from games.actions import deadlines
from games.jobs import work
from games.models import Pulse


class Clock:
    """Time under the test's control, with the job loop run by hand."""

    def __init__(self, traveller):
        self.traveller = traveller

    def wait(self, **span):
        """Time passes with the site up."""
        self.traveller.shift(timedelta(**span))
        Pulse.objects.update(at=timezone.now())
        self.run_jobs()

    def outage(self, **span):
        self.traveller.shift(timedelta(**span))
        self.run_jobs()  # the jobs may well start before the first beat
        deadlines.beat()
        self.run_jobs()

    def run_jobs(self):
        while work.attend_to_matches() or work.send_mail():
            pass


@pytest.fixture
def clock(time_machine, db):
    time_machine.move_to("2027-03-01 12:00+00:00", tick=False)
    deadlines.beat()
    return Clock(time_machine)


@pytest.fixture
def addresses(ann, bob):
    for user in (ann, bob):
        address = f"{user.username.lower()}@example.org"
        EmailAddress.objects.create(user=user, email=address, verified=True, primary=True)
