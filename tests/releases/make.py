"""Saves a small site as this release stores it: uv run pytest tests/releases/make.py

Run it once for each release. What an earlier release saved is never made again.
"""

import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from accounts.models import ContactPage
from games.deals.actions import events, races
from games.matches.actions import chat, endings, rematches
from games.models import Event, Match, Pulse
from games.moderation.actions import moderation, reports
from games.players.actions import accounts, holidays
from tests import vectors
from tests.clubs.helpers import club_of, play_out, season_of
from tests.helpers import begin, client_of, invite, klondike, make, opening, url


def test_save(transactional_db, settings, clock, player, admin_user):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    clock.traveller.move_to("2026-12-01 12:00+00:00")
    Pulse.objects.update(at=timezone.now())
    ann, bob, gone = player("Ann", theme="dark"), player("Émile"), player("Gone")
    rated = make(begin(ann, bob, rated=True, days_a_turn=3), vectors.EXAMPLE["moves"])
    chat.say(rated, bob, "Well played")
    blocked = vectors.named("one card played, then blocked")
    make(begin(bob, ann, blocked, public=True), blocked["moves"])
    make(begin(ann, bob, aids=["skip"]), "t1-f undo t1-f draw")
    make(begin(ann, gone), "t1-f")
    accounts.close(gone)
    invite(ann, kind="lobby")
    make(invite(ann, kind="computer", level="hard"), "t1-f draw")
    endings.resign(make(invite(ann, kind="device", names=("Mum", "Tom")), "t1-f").pk, ann)
    won = vectors.KLONDIKE[1]
    make(klondike(ann, won), [*opening(won, 30), "undo", "undo", "redo", *opening(won)[29:]])
    rematches.restart(make(klondike(ann), "draw draw").pk, ann)
    race = races.start_race(ann, [bob], 1, {})
    Event.objects.update(deck=vectors.KLONDIKE[2]["deck"], salt="a salt")
    make(events.enter(race.pk, ann), "draw")
    make(begin(bob, ann, vectors.FOR_TWO[1], rated=True), vectors.FOR_TWO[1]["moves"])
    make(begin(ann, bob, vectors.GOING_OUT, days_a_turn=7), opening(vectors.GOING_OUT, 30))
    by_threes = vectors.KLONDIKE_STOCK[0]
    endings.resign(make(klondike(ann, by_threes), opening(by_threes, 40)).pk, ann)
    guest = player("Guest 1", is_guest=True, nickname="Oma", language="de")
    make(begin(guest, ann), "t1-f draw")
    club = club_of(ann, bob, player("Cat"))
    play_out(season_of(club))
    season_of(club)
    ContactPage.objects.create(text="Ann, 1 High Street")
    holidays.start(bob, 2)
    report = reports.file(ann, bob, "other", "Too good", rated)
    moderation.moderate(moderation.Act(admin_user, "dismiss", bob, "Allowed.", rated, report))
    clock.wait(days=1)

    folder = Path(__file__).parent / version("double-solitaire")
    folder.mkdir()
    for match in Match.objects.filter(status=Match.Status.OVER):
        record = client_of(ann).get(url("record", match))
        if record.status_code == 200:
            (folder / f"{match.pk}.json").write_bytes(record.content + b"\n")
    Session.objects.all().delete()
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as database:
        (folder / "database.sql").write_text("\n".join(database.iterdump()) + "\n", "utf-8")
    assert len(list(folder.glob("*.json"))) > 6
