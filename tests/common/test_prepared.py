"""A query that is turned into SQL once gives what the ORM gives."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.forms.models import model_to_dict
from django.utils import timezone

from common.prepared import prepared
from games.models import Event, Match, Seat
from tests.helpers import begin


def rows_of(user, since):
    seats = Seat.objects.filter(user=user, match__created_at__gte=since)
    return seats.select_related("match", "user").order_by("pk")


def in_full(seats):
    return [[model_to_dict(row) for row in (seat, seat.match, seat.user)] for seat in seats]


def test_it_is_built_once_and_follows_its_arguments(match, ann, bob, eve):
    begin(eve, ann)
    builds = []

    @prepared
    def seats(user, since):
        builds.append(user)
        return rows_of(user, since)

    past, future = (timezone.now() + timedelta(hours=hours) for hours in (-1, 1))
    cases = [(ann, past), (bob, past), (ann, future)]
    assert [len(seats(*case)) for case in cases] == [2, 1, 0]
    assert all(in_full(seats(*case)) == in_full(rows_of(*case)) for case in cases)
    assert len(builds) == 1


def test_an_argument_stays_a_value(match):
    with transaction.atomic(), pytest.raises(Match.DoesNotExist):
        Match.locked("' OR ''='")


@pytest.mark.parametrize("now", [timezone.now, timezone.localdate])
def test_a_time_that_is_not_an_argument_is_refused(ann, now):
    @prepared
    def frozen(user):
        return Match.objects.filter(invited=user, event__in=_events_before(now()))

    with pytest.raises(TypeError, match="frozen has a date or a time in it"):
        frozen(ann)


def _events_before(now):
    return Event.objects.filter(**{"closes_at__lt" if hasattr(now, "hour") else "day__lt": now})
