"""Sets matches up through the same actions as the site uses."""

from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.deals.actions import daily, events
from games.matches.actions import play, start
from games.matches.actions.changes import changing
from games.matches.actions.entries import Entries
from games.matches.actions.terms import Deal, Terms
from games.models import Event, Match
from games.rules.cards import parse_cards
from tests import vectors

SOLITAIRE, KLONDIKE, FOR_TWO = "double-solitaire", "double-klondike", "klondike-for-two"
HTMX = {"HX-Request": "true"}
ONE_BY_ONE = 20  # of a long run of moves, the last so many


def fresh(match):
    return Match.objects.get(pk=match.pk)


def invite(host, vector=vectors.EXAMPLE, kind="link", deck=None, **terms):
    terms = {"seat": 0, "options": vector["options"]} | terms
    deal = Deal(parse_cards(deck or vector["deck"]))
    return start.create(host, Terms(vector["game"], kind, **terms), deal)


def begin(first, second, vector=vectors.EXAMPLE, aids=(), **terms):
    """A match under way. Unlike on the site, dead turns are not skipped unless asked for."""
    for player in (first, second):
        player.remember(f"aids:{vector['game']}:people", list(aids))
    return start.accept(invite(first, vector, **terms).pk, second)


def contested(first, second, vector=vectors.EXAMPLE, **terms):
    """A rated match in which both have moved, so that its result will count."""
    count = max(opening(vector).index("discard") + 2, 8)
    return make(begin(first, second, vector, rated=True, **terms), opening(vector, count))


def klondike(player, vector=vectors.KLONDIKE_WIN, deck=None):
    deal = Deal(parse_cards(deck)) if deck else Deal.numbered(vector["game"], vector["deal"])
    return start.create(player, Terms(vector["game"], "solo", vector["options"]), deal)


def daily_attempt(player, vector=vectors.KLONDIKE_WIN):
    """Patience with standings, which the page may not run ahead of."""
    event = daily.deal_of(timezone.localdate())
    dealt = {"deck": vector["deck"], "options": vector["options"], "due_at": event.closes_at}
    Event.objects.filter(pk=event.pk).update(**dealt, salt="salt")
    return events.enter(event.pk, player)


def make(match, moves):
    """Make each move as whoever's turn it is."""
    moves = moves.split() if isinstance(moves, str) else list(moves)
    if len(moves) > ONE_BY_ONE and {"undo", "redo"}.isdisjoint(moves):
        _hurry(match, moves[:-ONE_BY_ONE])
        moves = moves[-ONE_BY_ONE:]
    match = fresh(match)
    for move in moves:
        match = play.make_move(match.pk, match.seat_to_move.user, move, match.ply)
    return match


def _hurry(match, moves):
    """The same entries, without a transaction and a look at the seats for each."""
    with changing(match.pk) as locked:
        added = Entries(locked)
        for move in moves:
            added.play(locked.rules.parse_move(move))
            play.play_automatic(added)
        play.settle(added)


def opening(vector, count=None):
    return vector["moves"].split()[:count]


def set_position(match, state):
    Match.objects.filter(pk=match.pk).update(state=match.rules.dump(state))
    return fresh(match)


def entries(match):
    return " ".join(match.moves.values_list("text", flat=True))


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def url(name, match):
    return reverse(name, args=[match.pk])


def post_move(user, match, move, ply=None):
    ply = fresh(match).ply if ply is None else ply
    return client_of(user).post(url("move", match), {"move": move, "ply": ply}, headers=HTMX)


def html(response):
    return BeautifulSoup(response.text, "html.parser")


def text(response, selector="body"):
    return " ".join(html(response).select_one(selector).get_text(" ").split())


def cards_on(response, pile):
    found = html(response).select(f'[data-pile="{pile}"] [data-card]')
    return " ".join(card["data-card"] for card in found)
