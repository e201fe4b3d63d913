"""A crowd does everything at once, in an order that a seed decides, and leaves nothing unsound."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.db.models import Q

from accounts.models import User
from games.deals.actions import events, races
from games.matches.actions import deadlines, endings, play, rematches, start
from games.matches.actions.changes import Refused
from games.models import Event, Match, Rating
from games.moderation.actions import moderation
from games.players.actions import accounts, blocks, holidays
from tests import helpers, vectors
from tests.deals.test_events import todays
from tests.faults.play import at_once
from tests.faults.test_races import run_out_of_time

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


class Person:
    def __init__(self, seed, moderator):
        self.random, self.moderator = Random(seed), moderator

    def pick(self, rows):
        rows = list(rows.order_by("pk"))
        if not rows:
            raise Refused
        return self.random.choice(rows)

    def anyone(self):
        return self.pick(User.objects.filter(is_active=True, is_staff=False, is_guest=False))

    def match(self, me, *statuses):
        return self.pick(Match.objects.filter(seats__user=me, status__in=statuses))

    def challenge(self, me):
        helpers.invite(me, kind="player", invited=self.anyone(), rated=True, days_a_turn=1)

    def accept(self, me):
        waiting = Match.objects.filter(Q(invited=me) | Q(invited=None), status="waiting")
        start.accept(self.pick(waiting).pk, me)

    def move(self, me):
        match = self.match(me, "playing")
        for _ in range(8):
            if match.is_playing:
                move = self.random.choice(match.rules.legal_moves(match.position))
                match = play.make_move(match.pk, match.seat_to_move.user, str(move), match.ply)

    def resign(self, me):
        endings.resign(self.match(me, "playing").pk, me)

    def rematch(self, me):
        rematches.rematch(self.match(me, "over").pk, me)

    def time_out(self, me):
        match = self.match(me, "playing")
        run_out_of_time(match)
        deadlines.attend(match)

    def block(self, me):
        if (other := self.anyone()) != me:
            self.random.choice([blocks.block, blocks.unblock])(me, other)

    def holiday(self, me):
        self.random.choice([partial(holidays.start, days=1), holidays.end])(me)

    def race(self, me):
        race = races.start_race(me, [self.anyone()], 1, {})
        Event.objects.filter(pk=race.pk).update(deck=vectors.KLONDIKE_WIN["deck"], salt=race.pk)

    def enter_or_leave(self, me):
        event = self.pick(Event.objects.filter(Q(entrants__user=me) | Q(host=None)))
        self.random.choice([events.enter, events.enter, races.leave])(event.pk, me)

    def log_in_as_a_guest(self, me):
        guest = User.objects.create_user(f"Guest {self.random.random()}"[:20], is_guest=True)
        helpers.make(events.enter(Event.objects.get(host=None).pk, guest), "draw")
        start.accept(helpers.invite(self.anyone()).pk, guest)
        accounts.adopt_games(guest, me)

    def be_moderated(self, me):
        action = self.random.choice(["void", "end", "suspend", "reinstate", "rename"])
        match = self.match(me, "playing", "over")
        moderation.moderate(moderation.Act(self.moderator, action, me, "Why not?", match))

    def close(self, me):
        accounts.close(me)
        User.objects.create_user(f"New {self.random.random()}"[:20])

    def live(self):
        often = [self.challenge, self.accept, self.move]
        sometimes = [self.resign, self.rematch, self.time_out, self.block, self.holiday, self.race]
        sometimes += [self.enter_or_leave, self.log_in_as_a_guest, self.be_moderated]
        for _ in range(60):
            with suppress(Refused, PermissionDenied):
                self.random.choice([*often * 8, *sometimes * 2, self.close])(self.anyone())


@pytest.mark.parametrize("seed", range(3))
def test_random_actions_at_once_leave_the_site_sound(player, moderator, seed):
    todays()
    for name in ("Ann", "Bob", "Cyd", "Dee", "Eve"):
        player(name)
    at_once(*(Person(10 * seed + number, moderator).live for number in range(4)))
    assert Match.objects.filter(status="over").count() > 10
    call_command("verify", verbosity=0)


@pytest.mark.parametrize("rival", [blocks.block, lambda user, _: accounts.close(user)])
def test_a_challenge_that_races_a_block_or_a_closing_is_never_left_open(player, ann, rival):
    def challenge(other):
        with suppress(Refused):
            helpers.invite(ann, kind="player", invited=other)

    for number in range(15):
        other = player(f"Other {number:b}".replace("1", "x"))
        at_once(partial(challenge, other), partial(rival, other, ann))
    assert not Match.objects.filter(status="waiting").exists()


def test_accounts_that_close_at_once_do_not_deadlock_on_their_opponents_ratings(player, ann, bob):
    for number in "abcde":
        leavers = player(f"One {number}"), player(f"Two {number}")
        for leaver in leavers:
            for opponent in (ann, bob, ann, bob):
                helpers.contested(leaver, opponent)
        at_once(*(partial(accounts.close, leaver) for leaver in leavers))
    assert Rating.objects.get(user=ann).matches == 20
