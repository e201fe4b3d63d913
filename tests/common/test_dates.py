"""Dates, lengths of time, time zones and lists, as each language writes them."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone, translation

from accounts.middleware import known_zones
from common import dates, locales, zones
from games.words import all_of, one_of
from tests.helpers import client_of, html, text

AT = datetime(2027, 3, 27, 22, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("language", "join", "names", "joined"),
    [
        ("es", all_of, "Pablo Isabel", "Pablo e Isabel"),
        ("es", all_of, "Ana Pablo Hilario", "Ana, Pablo e Hilario"),
        ("es", all_of, "Ana íñigo", "Ana e íñigo"),
        ("es", all_of, "Ana Yvonne", "Ana e Yvonne"),
        ("es", all_of, "Ana Hierro", "Ana y Hierro"),
        ("es", all_of, "Ana Iago", "Ana y Iago"),
        ("es", all_of, "Ana Yolanda", "Ana y Yolanda"),
        ("es", all_of, "Isabel Óscar", "Isabel y Óscar"),
        ("es", all_of, "Isabel", "Isabel"),
        ("es", one_of, "Ana Óscar", "Ana u Óscar"),
        ("es", one_of, "Ana Homero", "Ana u Homero"),
        ("es", one_of, "7 8", "7 u 8"),
        ("es", one_of, "Ana Isabel", "Ana o Isabel"),
        ("de", all_of, "Ann Bob Ida", "Ann, Bob und Ida"),
        ("en", one_of, "Ann Bob Ola", "Ann, Bob or Ola"),
    ],
)
def test_a_list(language, join, names, joined):
    with translation.override(language):
        assert join(names.split()) == joined


@pytest.mark.parametrize(
    ("language", "zone", "written"),
    [
        ("en", "UTC", "Sat 27 Mar, 22:30 UTC"),
        ("en", "America/New_York", "Sat 27 Mar, 18:30 EDT"),
        ("en", "Etc/GMT+3", "Sat 27 Mar, 19:30 GMT-03:00"),
        ("de", "Europe/Berlin", "Sa., 27. März, 23:30 MEZ"),
        ("de", "Asia/Tokyo", "So., 28. März, 07:30 (Tokio)"),
        ("es", "America/Argentina/Buenos_Aires", "sáb, 27 mar, 19:30 (Buenos Aires)"),
    ],
)
def test_a_deadline_names_its_zone(language, zone, written):
    with translation.override(language), timezone.override(zone):
        assert dates.brief_moment(AT) == written


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_every_zone_has_a_name(language):
    with translation.override(language):
        for zone in known_zones():
            assert zones.short_name(AT.astimezone(ZoneInfo(zone)))[0] not in "+-"
            assert zones.place_name(zone)


def test_the_choice_of_zones_is_in_the_readers_language(ann):
    page = client_of(ann).get("/accounts/preferences/", headers={"Accept-Language": "de"})
    offered = {each["value"]: each.text for each in html(page).select("[name=time_zone] option")}
    assert offered["Europe/Vienna"] == "Österreich (Wien)"
    assert offered["America/Argentina/Buenos_Aires"] == "Argentinien (Buenos Aires)"
    assert len(set(offered.values())) == len(offered) > 400


def test_german_says_vor_drei_tagen(clock, ann, client):
    client.post("/accounts/login/", {"login": "Ann", "password": "a long password"})
    clock.wait(days=3, hours=2)
    page = client.get("/accounts/sessions/", headers={"Accept-Language": "de"})
    assert "Angemeldet vor 3 Tagen" in text(page, "main")


@pytest.mark.parametrize(
    ("span", "written"),
    [
        (timedelta(days=2, hours=5, minutes=59), "2 days, 5 hours"),
        (timedelta(days=14, minutes=30), "14 days"),
        (timedelta(hours=1, minutes=1, seconds=59), "1 hour, 1 minute"),
        (timedelta(seconds=-5), "0 minutes"),
    ],
)
def test_a_length_of_time_is_rounded_down(span, written):
    assert dates.length(span) == written


@pytest.mark.parametrize(
    ("asked_for", "first"),
    [
        ("en-US,en;q=0.9", "Sunday"),
        ("es-MX", "domingo"),
        ("es-419,es-MX;q=0.9", "domingo"),
        ("es-ES", "lunes"),
        ("en-GB,en-US;q=0.8", "Monday"),
        ("en-XX", "Monday"),
        ("de", "Montag"),
    ],
)
def test_the_calendar_begins_on_the_readers_first_weekday(clock, client, asked_for, first):
    page = html(client.get("/daily/", headers={"Accept-Language": asked_for}))
    assert page.select_one(".calendar th .unseen").text == first
    days = [cell.text.strip() for cell in page.select(".calendar td")]
    assert days.index("1") == (first in ("Sunday", "domingo"))  # 1 March 2027 is a Monday.


def test_a_language_that_babel_lacks_has_english_dates():
    with translation.override("tlh"):
        assert locales.active() == locales.ENGLISH
