"""A query that is turned into SQL once gives what the ORM gives."""

from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.forms.models import model_to_dict
from django.utils import timezone

from games.models import Match, Move, Seat, prepared
from tests.helpers import begin, fresh, make


def rows_of(user, since):
    seats = Seat.objects.filter(user=user, match__created_at__gte=since)
    return seats.select_related("match", "user").order_by("pk")


def in_full(seats):
    return [[model_to_dict(row) for row in (seat, seat.match, seat.user)] for seat in seats]


def test_it_is_built_once_and_follows_its_arguments(match, ann, bob, eve):
    begin(eve, ann)
    builds = []

    @prepared.prepared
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


def test_an_update_stores_the_columns_named_and_no_others(match):
    changes = {"state": {"a": ["%s"]}, "deadline": timezone.now(), "playing_time": timedelta(1)}
    for name, value in (changes | {"hinted": True}).items():
        setattr(match, name, value)
    prepared.update(match, list(changes))
    stored = fresh(match)
    assert {name: getattr(stored, name) for name in changes} == changes
    assert not stored.hinted


def test_an_insert_stores_what_the_orm_would_and_keeps_to_the_constraints(match):
    move = make(match, "t1-f").moves.get()
    for number, snapshot in ((2, None), (3, {"turn": 1})):
        move.number, move.snapshot = number, snapshot
        prepared.insert([move])
        stored = Move.objects.get(number=number, snapshot__isnull=snapshot is None)
        assert model_to_dict(stored, exclude=["id"]) == model_to_dict(move, exclude=["id"])
    with pytest.raises(IntegrityError), transaction.atomic():
        prepared.insert([move])
