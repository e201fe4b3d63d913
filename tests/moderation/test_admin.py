import re

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.matches.actions import chat, endings
from games.models import AuditEntry, Match, Notice, Rating, Report
from games.moderation.actions import reports
from games.players.actions import accounts
from games.rules.records import check_record
from tests import vectors
from tests.helpers import (
    KLONDIKE,
    begin,
    client_of,
    contested,
    entries,
    fresh,
    html,
    invite,
    klondike,
    make,
    post_move,
    text,
    url,
)


@pytest.fixture
def report(match, ann, bob):
    """Ann reports what Bob said."""
    for player, words in [(ann, "good luck"), (bob, "you fool"), (ann, "that's rude")]:
        chat.say(match, player, words)
    message = match.messages.get(text="you fool")
    client_of(ann).post(f"{url('report_match', match)}?message={message.pk}", {"reason": "abuse"})
    return Report.objects.get()


def page_of(report):
    return f"/admin/games/report/{report.pk}/change/"


def act(moderator, where, action, **fields):
    path = (
        page_of(where)
        if isinstance(where, Report)
        else f"/admin/accounts/user/{where.pk}/moderate/"
    )
    query = f"?match={fields.pop('match').pk}" if "match" in fields else ""
    fields = {"action": action, "reason": "Be kind.", "days": "3"} | fields
    return client_of(moderator).post(path + query, fields, follow=True)


def inbox(user):
    return text(client_of(user).get("/inbox/"), "main")


def test_the_front_page_shows_open_reports_oldest_first_and_failing_mail(
    report, moderator, ann, eve
):
    later = reports.file(ann, eve, "spam", "")
    Notice.objects.update(failures=2, last_error="ConnectionRefusedError('ann@example.org')")
    attention = text(client_of(moderator).get("/admin/"), "#attention")
    assert attention.index(str(report)) < attention.index(str(later))
    assert "1 failing and being tried again: ConnectionRefusedError." in attention


def test_a_report_shows_the_chat_as_it_was_until_it_closes(report, moderator, match, bob):
    accounts.close(bob)
    page = client_of(moderator).get(page_of(report))
    assert [cell.text for cell in html(page).select("#evidence [dir]")] == [
        "good luck",
        "you fool",
        "that's rude",
    ]
    assert html(page).select_one(f'a[href="{url("replay", match)}"]')
    act(moderator, report, "dismiss")
    assert [line["text"] for line in Report.objects.get().chat] == ["good luck", "that's rude"]


def test_a_watchers_report_holds_no_chat_and_nobody_reports_twice(ann, bob, eve):
    match = begin(ann, bob, public=True)
    chat.say(match, bob, "between us")
    path = f"{url('report_match', match)}?seat=1"
    client_of(eve).post(path, {"reason": "cheating"})
    assert "already" in text(client_of(eve).post(path, {"reason": "cheating"}), ".errorlist")
    assert Report.objects.get().chat == []


def test_a_dismissal_tells_only_the_reporter(report, moderator, ann, bob):
    act(moderator, report, "dismiss")
    assert "took no action: Be kind." in inbox(ann)
    assert "Be kind." not in inbox(bob)


@pytest.mark.parametrize("action", ["warn", "hide", "mute", "rename", "end", "void"])
def test_an_action_needs_a_reason_tells_both_and_is_logged(report, moderator, ann, bob, action):
    act(moderator, report, action, reason=" ")
    assert not AuditEntry.objects.exists()
    act(moderator, report, action)
    entry = AuditEntry.objects.get()
    assert (entry.moderator, entry.action, entry.player, entry.report) == (
        moderator,
        action,
        bob,
        report,
    )
    assert "The reason: Be kind." in inbox(bob)
    assert "read it, and acted" in inbox(ann)


def test_a_hidden_message_is_gone_for_both(report, moderator, match, ann, bob):
    act(moderator, report, "hide")
    for player in (ann, bob):
        assert "you fool" not in text(client_of(player).get(match.get_absolute_url()))


def test_a_muted_player_can_still_move_and_the_mute_ends(clock, match, moderator, ann):
    def can_chat():
        return client_of(ann).post(url("chat", match), {"text": "hi"}).status_code == 302

    act(moderator, ann, "mute")
    assert (can_chat(), post_move(ann, match, "t1-f").status_code) == (False, 200)
    act(moderator, ann, "unmute")
    assert can_chat()
    act(moderator, ann, "mute")
    clock.wait(days=3)
    assert can_chat()


def test_a_suspension_shuts_the_player_out_and_frees_their_opponents(clock, match, moderator, ann):
    own, invitation, hers = klondike(ann), invite(ann), client_of(ann)
    act(moderator, ann, "suspend")
    page = text(hers.get("/", follow=True))
    assert "until 4 March 2027, 12:00 UTC" in page
    assert "Be kind." in page
    assert post_move(ann, own, "draw")["HX-Redirect"] == "/accounts/suspended/"
    assert (fresh(match).winner, fresh(invitation).ending) == (1, "withdrawn")
    clock.wait(days=3)
    assert post_move(ann, own, "draw").status_code == 200
    act(moderator, ann, "suspend", days="0")
    assert "for good" in text(hers.get("/", follow=True))
    act(moderator, ann, "reinstate")
    assert hers.get("/").status_code == 200


def test_a_rename_keeps_names_apart(moderator, ann, bob):
    assert "looks too like" in text(act(moderator, ann, "rename", new_name="B0B"), ".errorlist")
    act(moderator, ann, "rename", new_name="Anna")
    assert Client().login(username="ANNA", password="a long password")


def test_voiding_gives_back_rating_changes_once(moderator, ann, bob):
    match = contested(ann, bob)
    endings.resign(match.pk, bob)
    for _ in range(2):
        act(moderator, ann, "void", match=match)
    assert [(rating.points, rating.matches) for rating in Rating.objects.all()] == [(1500, 0)] * 2
    assert [seat.result for seat in fresh(match).seating] == ["void", "void"]
    assert AuditEntry.objects.count() == 1


def test_a_moderator_cannot_act_against_staff_or_raise_themselves(
    moderator, admin_user, player, ann
):
    colleague = player("Kim", is_staff=True)
    for target in (colleague, admin_user, moderator):
        act(moderator, target, "suspend")
    act(moderator, ann, "void", match=begin(ann, colleague))
    act(moderator, ann, "reset_link")
    assert not AuditEntry.objects.exists()
    moderator.user_permissions.add(Permission.objects.get(codename="change_user"))
    client = client_of(moderator)
    assert (
        client.post(
            f"/admin/accounts/user/{moderator.pk}/change/", {"is_superuser": "on"}
        ).status_code
        == 403
    )
    assert client.get("/admin/auth/group/").status_code == 403


def test_an_owner_makes_a_moderator_by_choosing_the_group(admin_client, moderator, ann):
    admin_client.post(
        f"/admin/accounts/user/{ann.pk}/change/", {"groups": moderator.groups.get().pk}
    )
    assert client_of(ann).get("/admin/games/report/").status_code == 200


def test_an_owners_reset_link_works_once(admin_user, ann):
    link = re.search(r"http://127.0.0.1:8000(\S+)", text(act(admin_user, ann, "reset_link")))[1]
    for password in ("first new one", "second new one"):
        client = Client()
        client.post(
            client.get(link).get("Location", link), {"password1": password, "password2": password}
        )
    ann.refresh_from_db()
    assert ann.check_password("first new one")


def test_not_even_an_owner_edits_or_deletes_a_history_or_the_audit_log(admin_user, match, ann):
    make(match, "t1-f")
    act(admin_user, ann, "warn")
    client, entry = client_of(admin_user), AuditEntry.objects.get()
    for path in (f"games/match/{match.pk}", f"games/auditentry/{entry.pk}"):
        assert client.post(f"/admin/{path}/change/", {}).status_code == 403
    for path in (
        f"games/match/{match.pk}",
        f"games/auditentry/{entry.pk}",
        f"accounts/user/{ann.pk}",
    ):
        assert client.post(f"/admin/{path}/delete/", {"post": "yes"}).status_code == 403
    assert entries(match) == "t1-f"


def test_the_admin_shows_a_history_but_no_secret(admin_client, ann):
    match = make(klondike(ann), "draw")
    Match.objects.update(deal_number=987654321)
    paths = [
        "/admin/",
        f"/admin/games/match/{match.pk}/change/",
        f"/admin/accounts/user/{ann.pk}/change/",
    ]
    pages = "".join(admin_client.get(path).text for path in [*paths, url("table", match)])
    assert "turned up the" in pages
    assert url("replay", match) in pages
    for secret in (
        match.deck[:20],
        match.salt,
        match.token,
        "987654321",
        ann.password[:12],
        "/admin/mfa/",
    ):
        assert secret not in pages


def test_matches_are_found_by_id_or_player(admin_client, match, eve):
    other = klondike(eve)
    for query, found in [
        ({"q": " ANN "}, match),
        ({"q": other.pk}, other),
        ({"game": KLONDIKE}, other),
    ]:
        page = html(admin_client.get("/admin/games/match/", query))
        assert [cell.text for cell in page.select(".field-id")] == [found.pk]


@pytest.mark.parametrize(
    "path", ["", "games/match/", "games/report/", "games/auditentry/", "accounts/user/"]
)
def test_a_longer_list_takes_no_more_queries_and_lists_no_users(moderator, player, ann, path):
    counts, client = [], client_of(moderator)
    for names in ("A", "BCD"):
        for other in map(player, names):
            reports.file(ann, other, "spam", "", begin(ann, other))
            act(moderator, other, "warn")
        with CaptureQueriesContext(connection) as queries:
            page = client.get(f"/admin/{path}")
        counts.append((page.status_code, len(queries), len(html(page).select("option"))))
    assert counts[0] == counts[1]
    assert counts[0][0] == 200


@pytest.mark.parametrize(
    "query",
    [
        "games/match/?deck__startswith=QS",
        "games/match/?salt__gt=8",
        "accounts/user/?password__startswith=md5",
        "games/report/?match__deck__startswith=QS",
    ],
)
def test_a_list_cannot_be_filtered_by_a_secret(admin_client, query):
    assert admin_client.get(f"/admin/{query}").status_code == 400


def test_every_filter_on_offer_works(admin_client, report):
    for path in ("games/match", "games/report", "games/auditentry", "accounts/user"):
        links = html(admin_client.get(f"/admin/{path}/")).select("#changelist-filter li a")
        assert {admin_client.get(f"/admin/{path}/{a['href']}").status_code for a in links} == {200}


def test_signing_up_sheds_neither_a_report_nor_a_warning(moderator, ann, client):
    match = invite(ann)
    client.post(match.get_invitation_url())
    client.post(url("chat", match), {"text": "you fool"})
    guest = fresh(match).seating[1].user
    report = reports.file(ann, guest, "abuse", "", match)
    act(moderator, guest, "warn")
    client.post("/accounts/signup/", {"username": "Gus", "password1": "a long password"})
    page = text(act(moderator, report, "mute"), ".desk")
    assert "Gus you fool" in page
    assert "Mo : Warn the player" in page


def test_a_rename_cannot_give_a_reserved_name(moderator, ann):
    assert "reserved" in text(act(moderator, ann, "rename", new_name="Moderator"), ".errorlist")


def test_a_match_voided_after_its_last_move_still_has_a_good_record(moderator, ann, bob):
    vector = vectors.named("one card played, then blocked")
    match = make(begin(ann, bob, vector), vector["moves"])
    act(moderator, ann, "void", match=match)
    assert check_record(client_of(ann).get(url("record", match)).content).endswith("void")
