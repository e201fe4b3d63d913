import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from tests import helpers

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _forget_rates():
    cache.clear()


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
