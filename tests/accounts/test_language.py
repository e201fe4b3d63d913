"""Which language a visitor gets, and how it is chosen and kept."""

import pytest
from allauth.account.adapter import get_adapter
from allauth.core.context import request_context
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from accounts import closing
from accounts.login.adapters import Adapter
from accounts.models import SignUpPolicy, User
from accounts.models.user import FOR_GOOD
from common import rates
from config.server.bodies import language_of
from config.server.outages import try_again
from tests.helpers import HTMX, KLONDIKE, client_of, html, text, url

pytestmark = pytest.mark.django_db

PACKAGES = ("accounts.", "config.", "games.")
COOKIE = "django_language"
GERMAN, SPANISH = {"Accept-Language": "de-AT,de;q=0.9,en;q=0.5"}, {"Accept-Language": "es-MX"}
LOGIN = {"login": "Ann", "password": "a long password"}
SIGN_UP = {"username": "Nina", "password1": "a long password"}
PREFERENCES = {"theme": "device", "mail": "at_once"}


@pytest.fixture(autouse=True)
def _three_languages(settings):
    settings.LANGUAGES = [("en", "English"), ("es", "Spanish"), ("de", "German")]


@pytest.fixture
def mailed_in(monkeypatch):
    """The language in which each message was written."""
    languages, render = [], Adapter.render_mail

    def noting(*args, **kwargs):
        languages.append(translation.get_language())
        return render(*args, **kwargs)

    monkeypatch.setattr(Adapter, "render_mail", noting)
    return languages


def spoken(client, path="/lobby/", headers=None):
    return client.get(path, headers=headers)["Content-Language"]


def choose(client, language, **fields):
    return client.post("/language/", {"language": language, "next": "/"} | fields)


def kept(user):
    return User.objects.values_list("language", "language_is_fixed").get(pk=user.pk)


def picker(response):
    return html(response).select_one("form#language[action='/language/']")


def leads_back_to(response):
    return picker(response).select_one("[name=next]")["value"]


def test_a_visitor_gets_their_browsers_language_until_they_choose(client):
    assert spoken(client, headers=GERMAN) == "de"
    assert "Passwort" in text(client.get("/accounts/login/", headers=GERMAN))
    assert spoken(client, headers={"Accept-Language": "fr"}) == "en"
    assert choose(client, "es", next="/lobby/?game=klondike").url == "/lobby/?game=klondike"
    assert spoken(client, headers=GERMAN) == "es"
    assert not User.objects.exists()


def test_the_browsers_language_is_kept_for_mail_but_not_by_htmx_or_a_program(ann):
    client = client_of(ann)
    assert spoken(client, "/alerts/", GERMAN | HTMX) == "de"
    assert kept(ann) == ("", False)
    client.get("/", headers=GERMAN)
    assert kept(ann) == ("de", False)
    assert spoken(client) == spoken(client, headers={"Accept-Language": "*"}) == "de"
    assert spoken(client, headers=SPANISH) == "es"
    assert kept(ann) == ("es", False)


def test_a_language_that_is_known_costs_no_query(ann, settings):
    def queries():
        client = client_of(ann)
        client.get("/lobby/", headers=GERMAN)
        with CaptureQueriesContext(connection) as made:
            client.get("/lobby/", headers=GERMAN)
        return len(made)

    with_it = queries()
    settings.MIDDLEWARE = [each for each in settings.MIDDLEWARE if not each.endswith(".language")]
    assert with_it == queries()


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_choice_holds_on_every_device(player, is_guest):
    user = player("Nina", is_guest=is_guest)
    choose(client_of(user), "es")
    elsewhere = client_of(user)
    elsewhere.cookies[COOKIE] = "en"
    for path in ("/", "/accounts/login/", "/nowhere/"):
        assert spoken(elsewhere, path, GERMAN) == "es"
    assert kept(user) == ("es", True)


def test_a_choice_that_is_no_longer_offered_waits(player):
    user = player("Nina", language="fr", language_is_fixed=True)
    assert spoken(client_of(user), headers=GERMAN) == "de"
    assert spoken(client_of(user)) == "en"
    assert kept(user) == ("fr", True)


@pytest.mark.parametrize(("choice", "expected"), [("es", ("es", True)), ("", ("de", False))])
@pytest.mark.parametrize(
    ("path", "fields"), [("/matches/new/", {"game": KLONDIKE}), ("/accounts/signup/", SIGN_UP)]
)
def test_a_newcomer_goes_on_as_the_visitor_did(client, path, fields, choice, expected):
    if choice:
        choose(client, choice)
    client.post(path, fields, headers=GERMAN)
    assert kept(User.objects.get()) == expected


def test_a_guests_choice_goes_into_their_account(player):
    guest = player("Guest 1", is_guest=True, language="es", language_is_fixed=True)
    client_of(guest).post("/accounts/signup/", SIGN_UP, headers=GERMAN)
    assert kept(User.objects.get(username="Nina")) == ("es", True)
    assert kept(guest) == ("", False)


def test_logging_in_takes_up_the_accounts_choice_at_once(client, ann):
    ann.take_language("es", is_fixed=True)
    choose(client, "de")
    assert client.post("/accounts/login/", LOGIN)["Content-Language"] == "es"
    assert spoken(client) == "es"
    assert kept(ann) == ("es", True)


def test_whoever_is_shut_out_can_choose(client, player):
    SignUpPolicy.objects.create(mode="private")
    guest, suspended = player("Guest 1", is_guest=True), player("Sid", suspended_until=FOR_GOOD)
    for visitor in (client, client_of(guest), client_of(suspended)):
        door = leads_back_to(visitor.get("/", follow=True))
        assert spoken(visitor, choose(visitor, "de", next=door).url) == "de"
    assert kept(guest) == kept(suspended) == ("de", True)


def test_the_picker_names_each_language_in_its_own_words(client):
    page = client.get("/lobby/?game=klondike&x=1", headers=SPANISH)
    buttons = html(page).select(".menu button[form=language][name=language]")
    assert [(each.text, each["lang"], each["value"], each["aria-current"]) for each in buttons] == [
        ("Deutsch", "de", "de", "false"),
        ("English", "en", "en", "false"),
        ("Español", "es", "es", "true"),
    ]
    assert leads_back_to(page) == "/lobby/?game=klondike&x=1"


def test_the_picker_is_a_plain_form_with_a_token():
    client = Client(enforce_csrf_checks=True)
    fields = {each["name"]: each["value"] for each in picker(client.get("/")).select("input")}
    assert choose(client, "de").status_code == 403
    assert choose(client, "de", **fields).url == "/"
    assert client.get("/language/?language=es").status_code == 405
    assert spoken(client) == "de"


def test_there_is_no_picker_with_one_language_or_without_a_request(ann, settings):
    assert not picker(try_again())
    settings.LANGUAGES = [("en", "English")]
    assert not html(client_of(ann).get("/accounts/preferences/")).select("[name=language]")


def test_from_the_answer_to_a_form_the_picker_leads_to_a_page(client, match, eve):
    def back(client, path):
        return leads_back_to(client.post(path))

    login = "/accounts/login/?next=/lobby/"
    assert back(client, login) == login
    assert back(client_of(eve), url("move", match)) == back(client_of(eve), "/nowhere/") == "/"


@pytest.mark.parametrize("language", ["", "fr", "DE", "de-at", "../de", "de\0", "x" * 5000])
def test_a_language_that_is_not_offered_is_refused(ann, language):
    response = choose(client_of(ann), language)
    assert response.status_code == 400
    assert COOKIE not in response.cookies
    assert kept(ann) == ("", False)


@pytest.mark.parametrize("onward", ["https://example.org/", "//example.org", "http://[", ""])
def test_a_choice_never_leads_off_the_site(client, onward):
    fields = {"language": "de", "next": onward}
    assert client.post("/language/", fields, headers={"Accept": "text/html"}).url == "/"


@pytest.mark.parametrize("nonsense", ["<b>", "../de", ";q=x,,", "x" * 5000])
def test_nonsense_in_the_cookie_or_header_is_ignored(ann, nonsense):
    client = client_of(ann)
    client.cookies[COOKIE] = nonsense
    assert spoken(client, headers=GERMAN) == "de"
    assert spoken(client, headers={"Accept-Language": nonsense}) == "de"
    assert kept(ann) == ("de", False)


def test_preferences_fix_a_language_and_let_it_go(ann):
    client = client_of(ann)

    def save(**fields):
        response = client.post("/accounts/preferences/", PREFERENCES | fields, headers=GERMAN)
        shown = html(client.get("/accounts/preferences/", headers=GERMAN))
        checked = shown.select_one(".field-language [checked]")["value"]
        return response["Content-Language"], checked, client.cookies[COOKIE].value, kept(ann)

    assert save(language="es") == ("es", "es", "es", ("es", True))
    assert save() == save(language="fr") == ("es", "es", "es", ("es", True))
    assert save(language="") == ("de", "", "", ("de", False))


def test_preferences_show_a_choice_made_before_logging_in(client, ann):
    choose(client, "es")
    client.post("/accounts/login/", LOGIN)
    page = html(client.get("/accounts/preferences/"))
    assert page.select_one(".field-language [checked]")["value"] == "es"


@pytest.mark.parametrize("path", ["/", "/lobby/", "/manifest.webmanifest", "/service-worker.js"])
def test_no_cache_may_serve_one_language_for_another(client, path):
    response = client.get(path, headers=GERMAN)
    assert {"Accept-Language", "Cookie"} <= set(response["Vary"].split(", "))
    assert response["Content-Language"] == "de"


def test_the_manifest_names_its_language(client):
    assert client.get("/manifest.webmanifest", headers=SPANISH).json()["lang"] == "es"


def test_a_reply_from_outside_django_follows_the_cookie_or_the_browser():
    german, chosen = (b"accept-language", b"de"), (b"cookie", b"a=\xff; django_language=es")
    found = [language_of({"headers": each}) for each in ([], [german], [german, chosen])]
    assert found == ["en", "de", "es"]


@pytest.mark.parametrize(("language", "expected"), [("es", "es"), ("", "en"), ("fr", "en")])
def test_own_ways_last_as_long_as_the_block(language, expected):
    user = User(language=language, time_zone="Asia/Tokyo")
    with translation.override("de"):
        with user.own_ways():
            assert translation.get_language() == expected
            assert timezone.get_current_timezone_name() == "Asia/Tokyo"
        assert translation.get_language() == "de"
        assert timezone.get_current_timezone_name() == "UTC"


def test_a_reset_is_mailed_in_the_recipients_language(client, ann, addresses, mailed_in):
    ann.take_language("es", is_fixed=False)
    response = client.post(
        "/accounts/password/reset/", {"email": "ann@example.org"}, headers=GERMAN
    )
    assert (mailed_in, response["Content-Language"]) == (["es"], "de")


def test_a_new_member_is_mailed_in_the_language_they_signed_up_in(client, mailed_in):
    client.post("/accounts/signup/", SIGN_UP | {"email": "nina@example.org"}, headers=GERMAN)
    assert mailed_in == ["de"]


def test_mail_to_a_bare_address_is_in_its_holders_language_or_the_requests(
    rf, ann, addresses, mailed_in
):
    ann.take_language("es", is_fixed=False)
    request = rf.get("/")
    request.user = AnonymousUser()
    with request_context(request), translation.override("de"):
        for address in ("ann@example.org", "nobody@example.org"):
            get_adapter().send_account_already_exists_mail(address)
    assert mailed_in == ["es", "de"]


def test_the_language_is_among_ones_data(ann):
    ann.take_language("de", is_fixed=True)
    preferences = closing.personal_data(ann)["preferences"]
    assert (preferences["language"], preferences["language_is_fixed"]) == ("de", True)


def test_a_limit_is_stated_in_the_readers_language():
    with translation.override("de"), pytest.raises(rates.TooOften, match="0 Züge pro Minute"):
        rates.Rate("%d move", "%d moves", 0, "minute").spend("Ann")
