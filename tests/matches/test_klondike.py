from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.matches.actions import endings, play, presence, rematches
from games.matches.queries import history, scores
from games.models import Match
from tests import vectors
from tests.helpers import (
    HTMX,
    KLONDIKE,
    cards_on,
    client_of,
    entries,
    fresh,
    html,
    klondike,
    make,
    opening,
    post_move,
    set_position,
    text,
    url,
)
from tests.rules import drawn

WIN = vectors.KLONDIKE_WIN


def board(user, match):
    return client_of(user).get(url("board", match))


def test_one_click_deals_under_the_rules_last_chosen(ann):
    client = client_of(ann)
    client.post("/matches/new/", {"game": KLONDIKE, "takeback": "on"})
    response = client.post("/matches/new/", {"game": KLONDIKE, "usual": "yes"}, follow=True)
    assert (text(response, ".s .count"), text(response, ".redeals")) == ("59", "1 redeal left")
    assert [match.options["takeback"] for match in Match.objects.all()] == ["on", "on"]
    assert len(html(client.get("/")).select("#your-games li")) == 2


def test_undo_is_an_entry_and_the_replay_shows_the_line_finally_played(ann):
    match = make(klondike(ann), "draw draw undo undo redo t1-t4")
    assert entries(match) == "draw draw undo undo redo t1-t4"
    assert [move.text for move in history.line(match)] == ["draw", "t1-t4"]
    assert "nothing to redo" in text(post_move(ann, match, "redo"), ".refusal")


def test_undo_across_the_redeal_then_redo_gives_the_same_cards(ann):
    match = make(klondike(ann), "draw " * 59 + "redeal draw draw")
    later = match.state
    match = make(match, "undo " * 4)
    assert (match.position.redeals, len(match.position.stock)) == (1, 1)
    assert make(match, "redo " * 4).state == later
    assert text(board(ann, match), ".redeals") == "No redeal left"


def test_undo_follows_the_new_line_past_a_snapshot_of_the_old_one(ann):
    match = make(klondike(ann), "draw " * 27 + "undo " * 4 + "t1-t4 draw draw")
    expected = match.state
    assert make(match, "draw undo").state == expected


def test_undo_replays_no_more_late_in_a_game_than_early(ann, monkeypatch):
    match, applied = make(klondike(ann), opening(WIN, 200)), []
    apply = match.rules.apply
    monkeypatch.setattr(match.rules, "apply", lambda *both: applied.append(1) or apply(*both))
    with CaptureQueriesContext(connection) as queries:
        make(match, "undo")
    assert len(applied) == 24
    assert len(queries) < 15


def test_automatic_play_is_off_until_asked_for_and_undone_with_its_move(ann):
    match = make(klondike(ann), "t1-t4 t5-t1")
    assert entries(match) == "t1-t4 t5-t1"
    play.set_aids(klondike(ann).pk, ann, ["autoplay"])

    match = make(klondike(ann), "t1-t4")
    before = match.state
    match = make(match, "t5-t1")
    assert (entries(match), match.moves.last().automatic) == ("t1-t4 t5-t1 t5-f", True)
    after = match.state
    assert make(match, "undo").state == before
    assert make(match, "redo").state == after
    assert fresh(match).ply == 7


def test_finish_appears_when_the_win_is_certain_and_plays_it_out(ann):
    match = klondike(ann)
    assert "Finish" not in text(board(ann, match), ".toolbar")
    assert client_of(ann).post(url("finish", match), {"ply": 0}, headers=HTMX).status_code == 422
    certain = next(n for n, state in enumerate(vectors.positions(WIN)) if match.rules.finish(state))
    make(match, opening(WIN, certain))
    assert "Finish" in text(board(ann, match), ".toolbar")
    response = client_of(ann).post(url("finish", match), {"ply": certain}, headers=HTMX)
    assert len(cards_on(response, "f").split()) == 104
    assert text(response, ".verdict h3") == "You won!"


def test_a_dead_end_says_so_and_stays_open_until_accepted(ann):
    vector = vectors.named("a dead end with runs still to shuffle")
    match = make(klondike(ann, vector), vector["moves"])
    assert match.is_playing
    assert (
        text(board(ann, match), ".verdict .buttons")
        == "Undo Show me how Restart this deal End it as lost"
    )
    assert endings.resign(match.pk, ann).ending == "dead_end"


def test_a_game_takes_at_most_five_thousand_entries(ann):
    match = klondike(ann)
    Match.objects.update(ply=4999)
    assert "This game is full" in text(post_move(ann, match, "draw"), ".verdict")
    for move in ("draw", "undo"):
        assert "at most 5,000" in text(post_move(ann, match, move), ".refusal")
    assert rematches.restart(match.pk, ann).deck == match.deck


def test_restarting_twice_over_makes_one_new_game(ann):
    match = make(klondike(ann), "draw")
    assert rematches.restart(match.pk, ann) == rematches.restart(match.pk, ann)


def test_the_clock_stops_while_you_are_away(ann, time_machine):
    time_machine.move_to(ann.date_joined, tick=False)
    match = klondike(ann)
    for here, seconds in [(True, 20), (True, 10), (False, 3600), (True, 5)]:
        presence.report_presence(match.pk, ann, here=here, seen_ply=0)
        time_machine.shift(seconds)
    assert make(match, "draw").playing_time == timedelta(seconds=35)
    time_machine.shift(timedelta(days=1))  # the laptop was shut
    assert make(match, "draw").playing_time == timedelta(seconds=35) + presence.PRESENCE


def test_statistics_count_every_attempt(ann):
    def win(detour):
        last_card = drawn.klondike("KH", foundations="KC KC KD KD KS KS KH QH", stock="2C")
        match = make(klondike(ann), detour)
        return make(set_position(match, last_card), "t1-f")

    endings.resign(klondike(ann).pk, ann)  # before the first move: no game at all
    win("draw undo")
    win("draw draw")
    restarted = rematches.restart(make(klondike(ann), "draw undo").pk, ann)
    endings.resign(make(restarted, "draw").pk, ann)
    rematches.restart(win("draw draw draw").pk, ann)

    statistics = scores.solo_statistics(ann, KLONDIKE)
    assert (statistics.played, statistics.wins.count, statistics.win_rate) == (5, 3, 60)
    assert (statistics.streak, statistics.best_streak) == (1, 2)
    assert (statistics.wins.fewest_moves, statistics.unaided.fewest_moves) == (1, 3)
    assert statistics.unaided.count == 2
    assert "60%" in text(client_of(ann).get(ann.get_absolute_url()))


def test_a_game_that_only_autoplay_has_touched_is_not_a_loss(ann):
    match = set_position(klondike(ann), drawn.klondike("AS | 5H", stock="2C"))
    assert play.set_aids(match.pk, ann, ["autoplay"]).ply == 1
    assert endings.resign(match.pk, ann).ending == "void"


def test_a_new_deal_drops_an_untouched_game_and_keeps_one_that_is_begun(ann, bob):
    games = [klondike(ann), make(klondike(ann), "draw"), klondike(bob)]
    for game in games:
        client_of(ann).post("/matches/new/", {"game": KLONDIKE, "instead_of": game.pk})
    assert [fresh(game).is_playing for game in games] == [False, True, True]
