"""Sets races up through the same actions as the site uses."""

from dataclasses import replace

from games.matches.actions import play, start
from games.matches.actions.beginning import begin
from games.matches.actions.changes import changing
from games.matches.actions.entries import Entries
from games.matches.actions.terms import Deal, Terms
from games.rules.cards import DECK, parse_cards, write_cards
from games.rush.actions import room
from tests import vectors
from tests.helpers import fresh

RUSH = "klondike-rush"
GOING_OUT, OF_THREE, OF_FOUR, *_ = vectors.RUSH
FIRST_FACE_UP = 21  # the place in a pack of the card that lies on pile 1


def pack(face_up, stock=""):
    """A pack that deals these seven cards face up, and has these on top of its stock."""
    shown = parse_cards(f"{face_up} {stock}")
    rest = [card for card in DECK if card not in shown]
    return write_cards([*rest[:FIRST_FACE_UP], *shown, *rest[FIRST_FACE_UP:]])


# The first player's ace of hearts lets either play a two. Nothing else on the table can move.
ONE_ACE = " ".join([pack("AH 2H 9H 9D 7H 7D 5D", "3H 8C"), pack("JH 2H 9H 9D 7H 7D 5D", "AH 8C")])


def open_room(host, seats=2, deck=None, draw="one", **terms):
    options = {"seats": str(seats), "draw": draw}
    terms = Terms(RUSH, **{"kind": "link", "is_ready": False} | terms, options=options, seat=0)
    return start.create(host, terms, Deal(parse_cards(deck)) if deck else None)


def seated(host, *others, **terms):
    match = open_room(host, **{"seats": 1 + len(others)} | terms)
    for user in others:
        match = start.accept(match.pk, user)
    return match


def begun(match):
    """Skips the countdown."""
    with changing(match.pk) as locked:
        begin(locked)
    return locked


def race(*users, vector=None, **terms):
    if vector:
        terms |= {"deck": vector["deck"], "draw": vector["options"]["draw"]}
    match = seated(*users, **terms)
    for user in users:
        room.set_ready(match.pk, user)
    return begun(match)


def run(match, moves):
    """Makes each move as the player whose seat it names."""
    match = fresh(match)
    for text in moves.split() if isinstance(moves, str) else moves:
        move = match.rules.parse_move(text)
        seat = match.seating[move.seat]
        match = play.make_move(match.pk, seat.user, str(replace(move, seat=None)), seat.ply)
    return match


def hurry(match, moves):
    """The same entries, in one transaction."""
    with changing(match.pk) as locked:
        added = Entries(locked)
        for move in moves:
            added.play(locked.rules.parse_move(move))
        play.settle(added)
    return locked


def played_out(*users, vector=GOING_OUT, **terms):
    return hurry(race(*users, vector=vector, **terms), vector["moves"].split())


def activities(match):
    match = fresh(match)
    return [side.activity for side in match.rules.view(match.position, None).sides]
