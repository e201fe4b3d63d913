import gc
import random
import secrets
import shutil
from importlib.util import find_spec

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.models import Group
from django.core.cache import cache
from django.db import connection
from django.utils import translation
from hypothesis import HealthCheck, settings

from config.database import backups
from games.matches.actions import pulse
from games.rules import EDITIONS, GAMES, register
from tests import helpers
from tests.clock import Clock
from tests.magpie import Magpie

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Playwright is not built for every machine, and Selenium is in the `tools` group.
NEEDS = {"browser": "playwright", "engines": "selenium"}
collect_ignore = [folder for folder, package in NEEDS.items() if not find_spec(package)]


def pytest_collection_finish():
    # Left alone, the collector spends a tenth of the run on modules that never go away.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """An earlier test's server may have left a backup, beside which no new database is made."""
    shutil.rmtree(backups.folder(), ignore_errors=True)


@pytest.fixture(autouse=True)
def _forget_rates():
    cache.clear()


@pytest.fixture(autouse=True)
def _draw_the_same_lots(request, monkeypatch):
    """Shuffles, lots and ids follow from a test's name, so that a failure comes again."""
    chance = random.Random(request.node.nodeid)
    monkeypatch.setattr(secrets, "SystemRandom", lambda: chance)
    monkeypatch.setattr(secrets, "choice", chance.choice)
    monkeypatch.setattr(secrets, "randbelow", chance.randrange)


@pytest.fixture(autouse=True)
def _begin_in_english():
    translation.deactivate()  # a request leaves its language active


@pytest.fixture
def on_sqlite():
    if connection.vendor != "sqlite":
        pytest.skip("The run on SQLite covers this.")


@pytest.fixture
def player(django_user_model):
    def make(name, **fields):
        return django_user_model.objects.create_user(name, password="a long password", **fields)

    return make


@pytest.fixture
def ann(player):
    """Invites, and moves first."""
    return player("Ann")


@pytest.fixture
def bob(player):
    """Her opponent."""
    return player("Bob")


@pytest.fixture
def eve(player):
    """An outsider."""
    return player("Eve")


@pytest.fixture
def match(ann, bob):
    """The worked example, just dealt."""
    return helpers.begin(ann, bob)


@pytest.fixture
def clock(time_machine, db):
    time_machine.move_to("2027-03-01 12:00+00:00", tick=False)
    pulse.beat()
    return Clock(time_machine)


@pytest.fixture
def addresses(ann, bob):
    for user in (ann, bob):
        address = f"{user.username.lower()}@example.org"
        EmailAddress.objects.create(user=user, email=address, verified=True, primary=True)


@pytest.fixture
def moderator(player):
    user = player("Mo", is_staff=True)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


@pytest.fixture
def magpie():
    """A third game, for as long as the test lasts."""
    rules = Magpie()
    register(rules)
    yield rules
    del GAMES[rules.key], EDITIONS[rules.key, rules.version]
