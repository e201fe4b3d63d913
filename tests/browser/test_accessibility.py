"""axe-core finds no WCAG 2.2 AA violation on any of our pages, in either theme."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from accounts import mail
from accounts.models.user import FOR_GOOD
from games.actions import chat, endings, events
from games.models import Event
from tests import vectors
from tests.browser.table import DESKTOP, PHONE, click, open_sheet, pile
from tests.helpers import (
    KLONDIKE,
    SOLITAIRE,
    begin,
    invite,
    klondike,
    make,
    opening,
    set_position,
    url,
)
from tests.rules import drawn

pytestmark = pytest.mark.slow
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def violations(page):
    options = {"runOnly": WCAG, "resultTypes": ["violations"]}
    found = Axe().run(page, options=options).response["violations"]
    return [f"{page.url} {each['id']} {each['nodes'][0]['html'][:160]}" for each in found]


@pytest.mark.parametrize(
    ("theme", "device"), [("light", PHONE), ("dark", DESKTOP)], ids=["light", "dark"]
)
def test_every_page(visit, ann, bob, eve, theme, device):
    match = make(begin(ann, bob, days_a_turn=3, coached=True), opening(vectors.EXAMPLE, 4))
    chat.say(match, bob, "Good luck")
    over = make(
        begin(ann, bob, vectors.SOLITAIRE[4], rated=False), opening(vectors.SOLITAIRE[4], 20)
    )
    for ended in (over, begin(ann, bob, rated=True)):
        endings.resign(ended.pk, bob)
    solo, waiting = set_position(klondike(ann), drawn.longest_pile()), invite(ann)
    invite(bob, kind="lobby")
    invite(bob, kind="player", invited=ann)
    race = events.start_race(ann, [bob], 1, {})
    Event.objects.update(deck=solo.deck)
    eve.suspended_until = FOR_GOOD
    eve.save()

    signed_out = ["/", "/nowhere/", waiting.get_invitation_url(), "/daily/"]
    signed_out += [f"/rules/{game}/" for game in (SOLITAIRE, KLONDIKE)]
    signed_out += [f"/accounts/{page}/" for page in ("login", "signup", "password/reset")]
    signed_in = ["/", "/lobby/", "/inbox/", "/players/", "/players/Bob/", "/players/Bob/report/"]
    signed_in += ["/matches/new/", f"/matches/new/?game={KLONDIKE}", "/races/new/", "/holiday/"]
    signed_in += [each.get_absolute_url() for each in (solo, waiting, over, race)]
    signed_in += [url("replay", over), url("review", over), url("resign", match)]
    signed_in += [f"/accounts/unsubscribe/{mail.unsubscribe_tokens.sign(str(ann.pk))}/"]
    signed_in += [
        f"/accounts/{page}/"
        for page in (
            "preferences",
            "email",
            "password/change",
            "2fa",
            "sessions",
            "close",
            "reauthenticate",
        )
    ]

    found = []
    for user, paths in [(None, signed_out), (eve, ["/"]), (ann, signed_in)]:
        page = visit(user, "/healthz", device, painted=True, color_scheme=theme)
        for path in paths:
            page.goto(path)
            found += violations(page)
            assert (
                page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
            ), path
    page.goto(match.get_absolute_url())
    click(page, "h-t3")
    page.wait_for_selector(".refusal")
    pile(page, "h").click()
    found += violations(page)
    if device is PHONE:
        for name in ("Chat", "More"):
            open_sheet(page, name)
            found += violations(page)
            page.keyboard.press("Escape")
    page.keyboard.press("?")
    assert found + violations(page) == []
