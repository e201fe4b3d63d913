"""Who may do what. A route that is missing from the table fails the test."""

from datetime import date

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from accounts import mail
from accounts.models import SignUpLink
from accounts.models.user import FOR_GOOD
from games.deals.actions import daily, races
from games.matches.actions import endings
from games.models import Event
from tests import vectors
from tests.clubs.helpers import between, club_of, season_of
from tests.helpers import SOLITAIRE, begin, client_of, invite, klondike

WHO = ("stranger", "guest", "outsider", "first", "second", "suspended", "moderator")
# . let in (the action itself may still be refused, with a reason)   x forbidden
# L sent to log in or sign up                                        S sent to the suspension page
# The columns: stranger guest outsider first second suspended moderator
TABLE = """
GET  home                                      . . . . . S .
GET  health                                    . . . . . S .
GET  manifest                                  . . . . . S .
GET  service_worker                            . . . . . S .
POST language                                  . . . . . . .
GET  privacy                                   . . . . . . .
GET  contact                                   . . . . . . .
GET  rules game                                . . . . . S .
GET  lobby                                     . . . . . S .
GET  leaderboard                               . . . . . S .
GET  profile name                              . . . . . S .
GET  new_match                                 . . . . . S .
POST new_match                                 L L . . . S .
GET  invitation token                          . . . . . S .
POST invitation token                          L . . . . S .
POST decline token                             L x x x . S x
GET  daily                                     . . . . . S .
GET  event race                                L x x . . S x
POST event race                                L x x . . S x
POST leave_race race                           L . . . . S .
GET  new_race                                  L L . . . S .
GET  clubs                                     . . . . . S .
POST new_club                                  L L . . . S .
GET  join_club club_link                       . . . . . S .
POST join_club club_link                       L L . . . S .
GET  club club                                 L x x . . S x
GET  season season                             L x x . . S x
GET  table fixture                             L x x . . S .
POST sit_out club                              L x x . . S x
POST race_club club                            L x x . . S x
GET  report_club club                          L x x . . S x
POST leave_club club                           L . . . . S .
POST organise_club club                        L x x . x S x
POST renew_club_link club                      L x x . x S x
POST remove_member member                      L x x . x S x
POST hand_on_club member                       L x x . x S x
POST new_season club                           L x x . x S x
POST end_season season                         L x x . x S x
POST call_off_season season                    L x x . x S x
GET  next_match                                L . . . . S .
GET  alerts                                    L . . . . S .
GET  inbox                                     L . . . . S .
POST holiday                                   L . . . . S .
GET  table match                               L x x . . S .
GET  board match                               L x x . . S .
GET  replay match                              L x x . . S .
GET  record match                              L x x x x S x
GET  record finished                           L x x . . S .
GET  table public                              . . . . . S .
GET  review finished                           L x x . . S .
POST share finished                            L x x . . S x
GET  shared_replay word                        . . . . . S .
POST lesson game                               . . . . . S .
POST name_and_avatar                           L . . . . S .
POST keep_seat                                 L . . . . S .
POST way_back key                              . . . . . S .
POST carry_on user                             . . . . . S .
POST log_a_device_out user                     L . . . . S .
GET  review_side side                          L x x . . S .
POST practice finished                         L x x . . S .
POST play_unranked closed                      . . . . . S .
POST show_how solo                             L x x . x S x
POST review finished                           L x x . . S .
POST move public                               L x x . . S x
POST finish public                             L x x . . S x
POST aids public                               L x x . . S x
POST coach public                              L x x . . S x
POST stop_tips public                          L x x . . S x
POST hint public                               L x x . x S x
POST outlook solo                              L x x . x S x
POST go_back solo                              L x x . x S x
GET  game solo                                 L x x . x S x
POST save solo                                 L x x . x S x
POST branch solo                               L x x . x S x
GET  offline                                   . . . . . S .
POST keep_for_offline                          . . . . . S .
POST restart solo                              L x x . x S x
POST more_time public                          L x x . . S x
POST ready public                              L x x . . S x
POST add_computer public                       L x x . x S x
POST unseat public                             L x x . x S x
POST seats public                              L x x . x S x
POST start_now public                          L x x . x S x
GET  missed public                             x x x . . S x
POST presence public                           x x x . . S x
GET  chat public                               L x x . . S x
POST chat public                               L x x . . S x
POST resign public                             x x x . . S x
POST rematch finished                          L x x . . S x
POST cancel public                             x x x . . S x
GET  report_match match                        L x x . . S .
GET  report_player name                        L . . . . S .
POST block name                                L . . . . S .
POST preferences                               L . . . . S .
GET  push                                      L . . . . S .
POST push                                      L . . . . S .
GET  suspended                                 L . . . . x .
GET  export                                    L . . . . . .
GET  close_account                             L . . . . . .
POST unsubscribe unsubscribe                   . . . . . . .
GET  join link                                 L L L L L S L
GET  account_signup                            . . . . . S .
GET  account_login                             . . . . . S .
POST account_logout                            . . . . . . .
GET  account_inactive                          . . . . . S .
GET  account_reset_password                    . . . . . S .
GET  account_reset_password_done               . . . . . S .
GET  account_reset_password_from_key key       . . . . . S .
GET  account_reset_password_from_key_done      . . . . . S .
GET  account_confirm_email word                . . . . . S .
GET  account_email_verification_sent           . . . . . S .
GET  account_confirm_login_code                L L . . . S .
GET  account_email                             L L . . . S .
GET  account_change_password                   L L . . . S .
GET  account_set_password                      L L . . . S .
GET  account_reauthenticate                    L L . . . S .
GET  account_request_reauthentication_code     L L x x x S x
GET  account_confirm_reauthentication_code     L L x x x S x
GET  usersessions_list                         L L . . . S .
GET  mfa_index                                 L L . . . S .
GET  mfa_authenticate                          L L . . . S .
GET  mfa_reauthenticate                        L L . . . S .
GET  mfa_activate_totp                         L L . . . S .
GET  mfa_deactivate_totp                       L L . . . S .
GET  mfa_view_recovery_codes                   L L . . . S .
GET  mfa_generate_recovery_codes               L L . . . S .
GET  mfa_download_recovery_codes               L L . . . S .
GET  admin:index                               L x x x x S .
GET  admin:games_report_changelist             L x x x x S .
GET  admin:games_match_changelist              L x x x x S .
GET  admin:games_auditentry_changelist         L x x x x S .
GET  admin:accounts_user_changelist            L x x x x S .
GET  admin:games_club_changelist               L x x x x S .
GET  admin:games_season_changelist             L x x x x S .
POST moderate_club club                  L x x x x S .
POST admin:moderate user                       L x x x x S .
GET  admin_password                            . . . . . S .
POST test_mail                                 L x x x x S x
POST test_push                                 L x x x x S x
GET  admin:accounts_contactpage_changelist     L x x x x S x
GET  admin:auth_group_changelist               L x x x x S x
GET  admin:accounts_signuplink_changelist      L x x x x S x
GET  admin:accounts_signuppolicy_changelist    L x x x x S x
GET  admin:accounts_refusedaddress_changelist  L x x x x S x
"""
ROWS = [line.split() for line in TABLE.strip().splitlines()]


def route_names(resolver, prefix=""):
    for pattern in resolver.url_patterns:
        if isinstance(pattern, URLResolver):
            yield from route_names(
                pattern, f"{pattern.namespace}:" if pattern.namespace else prefix
            )
        elif not prefix:
            yield pattern.name
        elif pattern.name and pattern.name.endswith(("_changelist", "moderate")):
            yield prefix + pattern.name  # Django puts a model's other pages behind the same door


def test_every_route_is_in_the_table():
    assert set(route_names(get_resolver())) - {row[1] for row in ROWS} == set()


def outcome(client, method, path):
    with transaction.atomic():
        response = client.generic(method, path, "ply=0", "application/x-www-form-urlencoded")
        if response.get("Location", "").startswith("/admin/login/"):
            response = client.get(response.url)
        transaction.set_rollback(True)
    onward = response.get("Location") or response.get("HX-Redirect", "")
    if onward.startswith(("/accounts/login/", "/accounts/signup/")):
        return "L"
    if onward == "/accounts/suspended/":
        return "S"
    return "x" if response.status_code == 403 else "." if response.status_code < 500 else "!"


def paths_of_routes(match, ann, bob, eve, player):
    """A path for each row of the table."""
    finished = begin(ann, bob, vectors.SOLITAIRE[1])
    endings.resign(finished.pk, ann)
    closed = daily.deal_of(date(2020, 1, 1))
    Event.objects.filter(pk=closed.pk).update(closed=True, deck=vectors.KLONDIKE_WIN["deck"])
    cat = player("Cat")
    season = season_of(club_of(ann, bob, cat))
    arguments = {
        "club": [season.club_id],
        "club_link": [season.club.token],
        "season": [season.club_id, season.pk],
        "member": [season.club_id, cat.pk],
        "fixture": [between(season, ann, cat).pk],
        "game": [SOLITAIRE],
        "name": [player("Zed").username],
        "user": [eve.pk],
        "token": [invite(ann, kind="player", invited=bob).token],
        "race": [races.start_race(ann, [bob], 1, {}).pk],
        "match": [match.pk],
        "finished": [finished.pk],
        "side": [finished.pk, 1],
        "closed": [closed.pk],
        "public": [begin(ann, bob, public=True, coached=True).pk],
        "solo": [klondike(ann).pk],
        "unsubscribe": [mail.unsubscribe_tokens.sign(str(ann.pk))],
        "link": [SignUpLink.objects.create().token],
        "key": ["1", "x"],
        "word": ["x"],
    }
    return [
        reverse(name, args=arguments[argument[0]] if argument else [])
        for _, name, *argument in (row[: -len(WHO)] for row in ROWS)
    ]


@pytest.mark.slow
def test_everyone_may_do_just_what_the_table_says(match, ann, bob, eve, moderator, player):
    paths = paths_of_routes(match, ann, bob, eve, player)
    guest, suspended = player("Guest 1", is_guest=True), player("Sid", suspended_until=FOR_GOOD)
    users = dict(zip(WHO, (None, guest, eve, ann, bob, suspended, moderator), strict=True))
    cookies = {who: client_of(user).cookies if user else {} for who, user in users.items()}

    def client(who):
        visitor = Client()
        visitor.cookies.load({name: each.value for name, each in cookies[who].items()})
        return visitor

    found = [
        [*row[: -len(WHO)], *(outcome(client(who), row[0], path) for who in WHO)]
        for row, path in zip(ROWS, paths, strict=True)
    ]
    assert [" ".join(row) for row in found if row not in ROWS] == []
