import pytest

from families.actions import approvals
from games import integrity
from tests.families.helpers import child_of


@pytest.fixture
def zoe(ann):
    """Ann's child."""
    return child_of(ann)


@pytest.fixture
def gran(player, ann, zoe):
    """A guest who is approved for Zoë."""
    user = player("Guest 1", is_guest=True, nickname="Gran")
    approvals.take_welcome(approvals.make_welcome(ann, zoe), user)
    ann.notices.all().delete()
    return user


@pytest.fixture(autouse=True)
def _leaves_nothing_impossible(db):
    yield
    assert list(integrity.impossible_rows()) == []
