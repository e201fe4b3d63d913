"""Nobody judges their own case, and the audit log tells the whole story."""

import pytest
from allauth.mfa.models import Authenticator
from django.test import Client

from games.deals.actions import events, races
from games.matches.actions import endings
from games.models import AuditEntry, Rating
from games.moderation.actions import reports
from games.players.actions import accounts
from tests.accounts.test_login import log_in, sign_up
from tests.deals.test_events import todays
from tests.helpers import client_of, contested, fresh, make, text, url
from tests.moderation.test_admin import act, inbox, page_of


def log(reader):
    return text(client_of(reader).get("/admin/games/auditentry/"), "#changelist")


def set_rights(owner, user, **rights):
    return client_of(owner).post(f"/admin/accounts/user/{user.pk}/change/", rights)


def test_a_moderator_cannot_act_against_her_opponent_her_rival_or_on_her_own_report(
    clock, moderator, ann, bob, eve
):
    match = contested(moderator, ann)
    events.enter(todays().pk, moderator)
    rivals = make(events.enter(todays().pk, bob), "draw")
    report = reports.file(moderator, eve, "spam", "")
    answers = [
        act(moderator, ann, "suspend"),
        act(moderator, bob, "void", match=rivals),
        act(moderator, eve, "warn"),
    ]
    assert all("You have a stake" in text(each) for each in answers)
    assert act(moderator, report, "warn").status_code == 404
    assert (AuditEntry.objects.count(), fresh(match).is_playing) == (0, True)


def test_a_stake_in_any_seat_is_a_stake_in_the_match(clock, moderator, ann, bob, eve):
    contested(moderator, bob)
    won, going_on = endings.resign(contested(bob, eve).pk, eve), contested(bob, eve)
    report = reports.file(ann, eve, "cheating", "", won)
    for action, match in (("void", won), ("end", going_on), ("void", going_on), ("warn", won)):
        assert act(moderator, eve, action, match=match).status_code == 403
    assert act(moderator, report, "void").status_code == 404
    assert "would decide a match in which you have a stake" in text(act(moderator, eve, "suspend"))
    assert (AuditEntry.objects.count(), fresh(going_on).is_playing) == (0, True)
    act(moderator, eve, "warn")
    assert AuditEntry.objects.get().action == "warn"


def test_an_owner_who_alone_can_suspend_is_marked_as_having_a_stake(admin_user, bob, eve):
    contested(admin_user, bob), contested(bob, eve)
    act(admin_user, eve, "warn"), act(admin_user, eve, "suspend")
    marks = AuditEntry.objects.values_list("action", "with_stake")
    assert dict(marks) == {"warn": False, "suspend": True}


def test_a_stake_outlasts_a_match_by_a_week_and_covers_a_race(clock, moderator, ann, bob):
    endings.resign(contested(moderator, ann).pk, moderator)
    races.start_race(bob, [moderator], 1, {})
    assert [act(moderator, each, "suspend").status_code for each in (ann, bob)] == [403, 403]
    clock.wait(days=7, seconds=1)
    assert [act(moderator, each, "warn").status_code for each in (ann, bob)] == [200, 200]


def test_a_moderator_who_judged_an_attempt_cannot_then_enter(clock, moderator, ann):
    act(moderator, ann, "void", match=make(events.enter(todays().pk, ann), "draw"))
    assert "can't play it yourself" in text(client_of(moderator).post("/daily/", follow=True))


def test_a_moderator_cannot_read_who_reported_her(moderator, admin_user, ann):
    report, hers = reports.file(ann, moderator, "abuse", ""), client_of(moderator)
    assert hers.get(page_of(report)).status_code == 404
    for path in ("", "games/report/", "games/report/?q=Ann"):
        assert str(report) not in text(hers.get(f"/admin/{path}"))
    act(admin_user, report, "dismiss", reason="Ann is mistaken.")
    assert "mistaken" in log(admin_user)
    assert "mistaken" not in log(moderator)


def test_an_owner_leaves_their_own_case_to_a_moderator_if_there_is_one(moderator, admin_user, ann):
    contested(admin_user, ann)
    report = reports.file(admin_user, ann, "abuse", "")
    assert client_of(admin_user).get(page_of(report)).status_code == 404
    act(admin_user, ann, "suspend")
    assert not AuditEntry.objects.exists()
    act(moderator, report, "warn")
    assert not AuditEntry.objects.get().with_stake


@pytest.mark.parametrize("action", ["suspend", "end"])
def test_an_owner_alone_may_act_is_marked_and_gains_no_rating(admin_user, ann, action):
    match = contested(admin_user, ann)
    report = reports.file(admin_user, ann, "abuse", "", match)
    act(admin_user, report, action)
    assert fresh(match).winner == 0
    assert "The owner had a stake" in log(admin_user)
    assert not Rating.objects.filter(matches__gt=0).exists()
    assert "No rating changed" in text(client_of(admin_user).get(url("board", match)), ".verdict")


def test_an_owner_gets_nothing_back_by_voiding_their_own_loss(admin_user, ann):
    match = endings.resign(contested(admin_user, ann).pk, admin_user)
    act(admin_user, ann, "void", match=match)
    assert [Rating.objects.get(user=each).points for each in (admin_user, ann)] == [1447, 1500]
    assert "loss of rating stands" in text(client_of(admin_user).get(url("board", match)), "#board")


def test_a_rename_keeps_the_evidence_and_the_old_name_until_the_account_closes(moderator, ann):
    act(moderator, ann, "rename", new_name="Daisy")
    assert "From Ann to Daisy." in log(moderator)
    assert "taken" in text(sign_up(Client(), "ANN"), ".errorlist")
    hers = Client()
    assert "changed your name to Daisy" in text(hers.get(log_in(hers, "ann").url), "#toasts")
    assert hers.get("/accounts/export/").json()["former_names"] == ["Ann"]

    accounts.close(ann)
    assert "Names erased" in log(moderator)
    assert "Daisy" not in log(moderator)
    assert sign_up(Client(), "Ann").status_code == 302


@pytest.mark.parametrize("action", ["warn", "mute", "suspend", "rename"])
def test_a_double_click_acts_once(moderator, ann, action):
    for _ in range(2):
        act(moderator, ann, action)
    assert (AuditEntry.objects.count(), ann.notices.count()) == (1, 1)
    act(moderator, ann, action, reason="And another thing.")
    assert AuditEntry.objects.count() == 2


def test_for_good_is_never_a_year(moderator, ann):
    act(moderator, ann, "mute", days="0")
    desk, hers = act(moderator, ann, "suspend", days="0"), client_of(moderator)
    entry = hers.get(f"/admin/games/auditentry/{AuditEntry.objects.first().pk}/change/")
    player = hers.get(f"/admin/accounts/user/{ann.pk}/change/")
    for page in (text(desk), log(moderator), text(entry), text(player)):
        assert "for good" in page
        assert "9000" not in page


def test_appointments_are_logged_and_a_former_moderator_is_not_immune(admin_user, moderator, ann):
    set_rights(admin_user, ann, groups=moderator.groups.get().pk)
    set_rights(admin_user, ann, is_staff="on")
    act(moderator, ann, "warn")
    done = AuditEntry.objects.filter(player=ann).values_list("action", flat=True)
    assert list(done)[::-1] == ["appoint", "stand_down", "warn"]


def test_the_only_owner_cannot_stand_down(admin_user, ann):
    assert "needs an owner" in text(set_rights(admin_user, admin_user), ".errorlist")
    set_rights(admin_user, ann, is_superuser="on")
    assert set_rights(admin_user, admin_user).status_code == 302
    assert list(AuditEntry.objects.values_list("action", flat=True)) == ["not_owner", "owner"]


def test_only_the_owner_clears_two_factor(admin_user, moderator, ann):
    Authenticator.objects.create(user=ann, type="totp", data={})
    act(moderator, ann, "two_factor")
    assert Authenticator.objects.exists()
    act(admin_user, ann, "two_factor")
    assert not Authenticator.objects.exists()
    assert "switched off your two-factor" in inbox(ann)
