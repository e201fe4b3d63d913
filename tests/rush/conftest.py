from datetime import timedelta

import pytest

from games import integrity
from games.jobs import attend_to_rushes
from games.rush.actions import timer


@pytest.fixture
def dan(player):
    return player("Dan")


@pytest.fixture
def seconds(clock):
    """Lets time pass with the site up, a second at a time."""

    def wait(count):
        timer.beat()
        for _ in range(count):
            clock.traveller.shift(timedelta(seconds=1))
            timer.beat()
            while attend_to_rushes():
                pass

    return wait


@pytest.fixture(autouse=True)
def _leaves_nothing_impossible(db):
    yield
    assert list(integrity.impossible_rows()) == []
