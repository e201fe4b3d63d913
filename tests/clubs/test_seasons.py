"""A season runs by itself, and always ends."""

import json
from collections import Counter
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from accounts.models.user import FOR_GOOD
from games import integrity
from games.clubs.actions import clubs, season_progress, seasons
from games.matches.actions import clocks, endings, start
from games.matches.actions.changes import Refused, changing
from games.matches.queries.records import record_of
from games.matches.queries.results import result_in_full
from games.models import Fixture, Match, Rating, Season
from games.moderation.actions.moderation import Act, moderate
from games.moderation.queries.cases import open_actions
from games.notifications import inbox
from games.players.actions import accounts, blocks, holidays
from games.rules import records
from tests.clubs.helpers import (
    attend,
    between,
    club_of,
    draw,
    hand_the_turn_to,
    lose,
    move_once,
    people,
    play_out,
    players_of,
    playing,
    points,
    season_of,
)
from tests.helpers import FOR_TWO, begin, fresh


@pytest.fixture(autouse=True)
def _leaves_nothing_impossible(clock):
    yield
    attend()
    assert list(integrity.impossible_rows()) == []


def news(user):
    return [inbox.line_for(each).text for each in inbox.listed(user).filter(match=None)]


def champions(season):
    return [str(player) for player in Season.objects.get(pk=season.pk).champions]


def void(moderator, match):
    moderate(Act(moderator, "void", match.seating[0].user, "Helped by a friend.", match))
    attend()


def stay_away(season, absentee, clock, matches):
    """They let these matches run out. Every other clock is put well back."""
    for match in matches:
        hand_the_turn_to(match, absentee)
    others = season.matches.exclude(pk__in=[match.pk for match in matches]).exclude(deadline=None)
    later = timezone.now() + timedelta(days=30)
    others.update(deadline=later, due_at=later)
    clock.wait(days=3, minutes=1)


def miss_two_running(season, absentee, clock):
    first, second, *_ = playing(season, absentee)
    stay_away(season, absentee, clock, [first])
    hand_the_turn_to(second, absentee)
    with changing(second.pk) as match:
        clocks.begin_turn(match)
    stay_away(season, absentee, clock, [second])
    return first, second


def test_matches_are_dealt_on_the_seasons_terms_three_at_a_time():
    users = people(8)
    season = seasons.start(club_of(*users), users[0], FOR_TWO, {}, days_a_turn=7)
    dealt = playing(season)
    assert Counter(user for match in dealt for user in players_of(match)) == dict.fromkeys(users, 3)
    assert {(m.game, m.days_a_turn, m.rated, m.public) for m in dealt} == {
        (FOR_TWO, 7, False, False)
    }
    assert {match.deadline for match in dealt} == {timezone.now() + timedelta(days=7)}
    assert len({match.deck for match in dealt}) == 12
    assert news(users[1]) == [
        "Season 1 of The Aces has begun, at Klondike for Two. Your matches are on your home page."
    ]


def test_the_next_match_is_dealt_as_soon_as_two_players_have_room():
    ann, *_ = users = people(5)
    season = season_of(club_of(*users))
    before = season.matches.count()
    for match in playing(season, ann):
        endings.resign(match.pk, ann)
    attend()
    assert season.matches.count() > before
    assert max(len(playing(season, user)) for user in users) <= 3


def test_twice_round_each_starts_one_and_the_return_match_waits():
    ann, bob, _ = users = people(3)
    season = season_of(club_of(*users), times_round=2)
    first = lose(season, ann, bob)
    assert players_of(between(season, ann, bob)) == players_of(first)[::-1]
    assert points(play_out(season)) == {"Ann": 3, "Bob": 3, "Cat": 0}
    assert champions(season) == ["Ann", "Bob"]
    assert news(ann) == ["Season 1 of The Aces has ended. You share first place with Bob!"]


def test_everyone_hears_who_won_even_those_who_sat_out():
    ann, bob, cat, dan = users = people(4)
    club = club_of(*users)
    clubs.sit_out(club, dan, sits_out=True)
    season = season_of(club)
    draw(season, bob, cat)
    assert points(play_out(season)) == {"Ann": 2, "Bob": 0.5, "Cat": 0.5}
    assert [player.place for player in season.players.all()] == [1, 2, 2]
    assert news(ann) == ["Season 1 of The Aces has ended. You are the champion!"]
    assert news(dan) == ["Season 1 of The Aces has ended. Ann is the champion!"]
    assert not Rating.objects.exists()


def test_attending_again_deals_and_tells_nothing_more():
    users = people(4)
    season = season_of(club_of(*users))
    season_progress.attend(season)
    assert season.matches.count() == 6
    play_out(season)
    told = list(season.notices.values_list("pk", flat=True))
    season_progress.attend(season)
    assert list(season.notices.values_list("pk", flat=True)) == told


def test_its_matches_count_against_no_limit(monkeypatch):
    ann, bob, _ = users = people(3)
    monkeypatch.setattr(start, "MAX_UNFINISHED", 1)
    begin(ann, bob)
    season = season_of(club_of(*users))
    assert len(playing(season, ann)) == 2
    endings.resign(Match.objects.get(season=None).pk, ann)
    assert begin(ann, bob).is_playing


def test_a_no_show_forfeits_and_plays_on(clock):
    ann, bob, _ = users = people(3)
    season = season_of(club_of(*users))
    match = between(season, ann, bob)
    stay_away(season, bob, clock, [match])
    match = fresh(match)
    assert points(season) == {"Ann": 1, "Bob": 0, "Cat": 0}
    own = next(seat for seat in match.seating if seat.user == bob)
    assert result_in_full(match, own).startswith("Ann won. You forfeited. Your time ran out before")
    assert len(playing(season, bob)) == 1
    assert records.check_record(json.dumps(record_of(match)).encode())


def test_running_out_of_time_after_a_move_is_an_ordinary_loss(clock):
    _, bob, _ = users = people(3)
    season = season_of(club_of(*users))
    own = [move_once(hand_the_turn_to(match, bob)) for match in playing(season, bob)]
    stay_away(season, bob, clock, own)
    assert {fresh(match).ending for match in own} == {"timeout"}
    assert not season.players.exclude(out="").exists()


def test_matches_that_run_out_together_are_one_absence(clock):
    ann, *_ = users = people(6)
    season = season_of(club_of(*users))
    missed = playing(season, ann)
    stay_away(season, ann, clock, missed)
    assert [fresh(match).ending for match in missed] == ["forfeit"] * 3
    assert season.players.get(user=ann).out == ""


def test_whoever_misses_a_match_after_being_told_of_another_is_out(clock):
    ann, bob, *_ = users = people(6)
    season = season_of(club_of(*users))
    miss_two_running(season, ann, clock)
    assert playing(season, ann) == []
    assert points(season) == {str(user): 0 for user in users[1:]}
    assert news(ann) == [
        "Season 1 of The Aces: you missed two matches running, and so are out of it."
    ]
    assert news(bob)[0] == (
        "Season 1 of The Aces: Ann is out, having missed two matches running. "
        "None of their matches counts in the table, for anybody."
    )
    assert champions(play_out(season)) == ["Bob"]


def test_a_match_played_between_two_forfeits_keeps_a_player_in(clock):
    ann, *_ = users = people(6)
    season = season_of(club_of(*users))
    one, two, three = playing(season, ann)
    stay_away(season, ann, clock, [one])
    clock.wait(hours=1)
    endings.resign(two.pk, ann)
    Match.objects.filter(pk=three.pk).update(deadline=timezone.now(), due_at=timezone.now())
    stay_away(season, ann, clock, [three])
    assert fresh(three).ending == "forfeit"
    assert season.players.get(user=ann).out == ""


@pytest.mark.parametrize("times_round", [1, 2])
def test_a_season_in_which_nobody_ever_moves_ends(clock, times_round):
    season = season_of(club_of(*people(6)), times_round=times_round)
    for _ in range(8):
        clock.wait(days=3, minutes=1)
    assert Season.objects.get(pk=season.pk).ended_at
    assert champions(season) == []
    assert news(season.club.organiser)[0].endswith("No move was made, so there is no champion.")


@pytest.mark.parametrize("how", ["leaves", "is removed", "is suspended", "closes"])
def test_whoever_goes_with_matches_unplayed_counts_alike_for_everyone(how, moderator):
    ann, bob, *_ = users = people(6)
    club = club_of(*users)
    season = season_of(club)
    beaten = next(user for user in players_of(playing(season, bob)[0]) if user != bob)
    lose(season, beaten, bob)
    {
        "leaves": lambda: clubs.leave(club, bob),
        "is removed": lambda: clubs.remove(club, ann, bob),
        "is suspended": lambda: moderate(Act(moderator, "suspend", bob, "Rude.", until=FOR_GOOD)),
        "closes": lambda: accounts.close(bob),
    }[how]()
    assert playing(season, bob) == []
    attend()
    assert points(season) == {str(user): 0 for user in users if user != bob}
    why = {
        "leaves": "Bob is out, having left the club.",
        "is removed": "Bob is out, having been removed from the club.",
        "is suspended": "Bob is out, being unable to play on.",
        "closes": "Former player is out, having left the club.",
    }
    assert why[how] in news(ann)[0]
    assert play_out(season).players.get(user=bob).place is None
    assert bob.seats.filter(result="won").count() == 1


def test_two_leavers_who_beat_the_best_player_do_not_crown_the_second_best():
    ann, _, _, dan, eva = users = people(5)
    club = club_of(*users)
    season = season_of(club)
    Fixture.objects.update(match=None)  # Ann's matches with the leavers are dealt first.
    for match in playing(season):
        with changing(match.pk) as locked:
            endings.void(locked)
    for fixture in season.fixtures.all():
        if {fixture.first, fixture.second} not in ({ann, dan}, {ann, eva}):
            Fixture.objects.filter(pk=fixture.pk).delete()
            fixture.pk = None
            fixture.save()
    attend()
    lose(season, ann, dan), lose(season, ann, eva)
    clubs.leave(club, dan), clubs.leave(club, eva)
    attend()
    assert points(play_out(season)) == {"Ann": 2, "Bob": 1, "Cat": 0}
    assert champions(season) == ["Ann"]


def test_a_leaver_is_told_why_their_match_was_forfeited():
    ann, bob, _ = users = people(3)
    season = season_of(club_of(*users))
    match = move_once(hand_the_turn_to(between(season, ann, bob), bob))
    clubs.leave(season.club, bob)
    told = {str(seat.user): result_in_full(seat.match, seat) for seat in fresh(match).seating}
    assert told == {
        "Ann": "You won! Bob forfeited. Bob went out of the season while it was being played.",
        "Bob": "Ann won. You forfeited. You went out of the season while it was being played.",
    }


def test_coming_back_to_the_club_does_not_undo_leaving():
    _, bob, *_ = users = people(6)
    club = club_of(*users)
    season = season_of(club)
    clubs.leave(club, bob)
    clubs.join(club.token, bob)
    attend()
    assert playing(season, bob) == []
    assert "Bob" not in points(season)


def test_a_pair_with_a_block_is_not_dealt_and_scores_nothing():
    ann, bob, _ = users = people(3)
    blocks.block(bob, ann)
    season = season_of(club_of(users[2], ann, bob))
    assert playing(season, ann, bob) == []
    accounts.close(bob)  # which deletes the block
    attend()
    assert points(play_out(season)) == {"Ann": 1, "Cat": 0}


def test_a_block_made_or_lifted_during_the_season_is_followed():
    users = people(6)
    season = season_of(club_of(*users))
    fixture = season.fixtures.filter(match=None).first()
    blocks.block(fixture.first, fixture.second)
    attend()
    assert Fixture.objects.get(pk=fixture.pk).undealt == "block"
    blocks.unblock(fixture.first, fixture.second)
    attend()
    assert sum(points(play_out(season)).values()) == 15


def test_if_nobody_scores_there_is_no_champion():
    ann, bob, cat = users = people(3)
    club = club_of(*users)
    for one, other in ((ann, bob), (bob, cat), (cat, ann)):
        blocks.block(one, other)
    assert champions(season_of(club)) == []
    assert news(bob) == [
        "Season 1 of The Aces has ended. No move was made, so there is no champion."
    ]


def test_a_player_on_holiday_is_dealt_last_and_their_clock_waits(clock):
    ann, *_ = users = people(7)
    holidays.start(ann, 10)
    season = season_of(club_of(*users))
    assert len(playing(season, ann)) < 3
    while not playing(season, ann):
        match = playing(season)[0]
        lose(season, *players_of(match))
    match = hand_the_turn_to(playing(season, ann)[0], ann)
    assert match.deadline == timezone.now() + timedelta(days=13)


def test_a_voided_match_is_played_again_with_the_same_start(moderator):
    ann, bob, _ = users = people(3)
    season = season_of(club_of(*users))
    match = lose(season, ann, bob)
    void(moderator, match)
    again = between(season, ann, bob)
    assert players_of(again) == players_of(match)
    assert again.deck != match.deck
    assert points(season)["Bob"] == 0


def test_a_void_opens_a_finished_season_again(moderator):
    ann, bob, _ = users = people(3)
    club = club_of(*users)
    season = season_of(club)
    match = lose(season, bob, ann)
    assert champions(play_out(season)) == ["Ann"]
    following = season_of(club)
    void(moderator, match)
    assert champions(season) == []
    assert "Season 1 of The Aces is open again" in " ".join(news(bob))
    lose(season, ann, bob)
    assert champions(season) == ["Bob"]
    assert len(playing(following)) == 3


def test_a_champion_who_has_gone_is_out_if_a_match_of_theirs_is_voided_later(moderator):
    ann, bob, cat = people(3)
    club = club_of(cat, ann, bob)
    season = season_of(club)
    match = lose(season, bob, ann)
    play_out(season)
    clubs.leave(club, ann)
    void(moderator, match)
    assert champions(season) == ["Bob"]
    assert "Season 1 of The Aces has ended. Bob is the champion!" in news(cat)


def test_a_voided_match_of_somebody_who_is_out_is_not_played_again(clock, moderator):
    ann, *_ = users = people(4)
    season = season_of(club_of(*users[::-1]))
    void(moderator, miss_two_running(season, ann, clock)[0])
    assert playing(season, ann) == []
    assert play_out(season).ended_at


def test_whoever_has_played_everything_keeps_their_place_if_they_are_removed():
    ann, bob, cat = people(3)
    club = club_of(cat, ann, bob)
    season = season_of(club)
    lose(season, bob, ann), lose(season, cat, ann)
    clubs.remove(club, cat, ann)
    play_out(season)
    told = ann.notices.get(kind="champion")
    assert inbox.line_for(told).text == "A club's season has ended. You are the champion!"
    assert told.get_absolute_url() == ann.get_absolute_url()


def test_a_moderator_in_the_season_can_void_none_of_its_matches(moderator):
    ann, bob = people(2)
    season = season_of(club_of(ann, bob, moderator))
    match = between(season, ann, bob)
    assert open_actions(moderator, ann, match, None) == []


def test_a_season_can_be_called_off_at_any_time_until_it_has_ended():
    ann, bob, cat, dan = users = people(4)
    club = club_of(*users)
    season = season_of(club)
    played = lose(season, cat, bob)
    clubs.leave(club, dan)
    with pytest.raises(PermissionDenied):
        seasons.call_off(season, bob)
    seasons.call_off(season, ann)
    attend()
    assert fresh(played).ending == "resigned"
    assert {match.void_because for match in season.matches.exclude(pk=played.pk)} == {"called_off"}
    assert news(bob) == ["The organiser has called off the season of The Aces."]
    assert news(dan) == []

    afresh = season_of(club)
    assert afresh.number == 1
    with pytest.raises(Refused, match="has ended already"):
        seasons.call_off(play_out(afresh), ann)


def test_a_season_can_be_ended_as_it_stands(moderator):
    ann, bob, cat, *_ = users = people(6)
    season = season_of(club_of(*users))
    # Lots decide who meets first. Bob must not be the loser, who also hears of the void.
    rivals = {each for match in playing(season, cat) for each in players_of(match)}
    won = lose(season, min(rivals - {cat, bob}, key=str), cat)
    unfinished = playing(season)
    with pytest.raises(PermissionDenied):
        seasons.end_as_it_stands(season, bob)
    for _ in range(2):
        seasons.end_as_it_stands(season, ann)
    attend()
    assert champions(season) == ["Cat"]
    assert {fresh(match).void_because for match in unfinished} == {"cut_short"}
    assert news(bob) == ["Season 1 of The Aces has ended. Cat is the champion!"]

    void(moderator, won)
    assert (playing(season), champions(season)) == ([], [])
    assert news(bob) == ["Season 1 of The Aces has ended. Nobody scored, so there is no champion."]


def test_calling_off_a_season_that_was_opened_again_takes_no_later_number(moderator):
    ann, bob, _ = users = people(3)
    first = season_of(club_of(*users))
    voided = lose(first, bob, ann)
    play_out(first), play_out(season_of(first.club))
    void(moderator, voided)
    seasons.call_off(first, ann)
    assert season_of(first.club).number == 3


def test_a_player_can_give_three_days_in_each_match_of_a_season(clock):
    ann, bob, _ = users = people(3)
    season = season_of(club_of(*users), days_a_turn=1)
    for giver, receiver in ((ann, bob), (bob, ann)):
        match = hand_the_turn_to(between(season, ann, bob), receiver)
        for _ in range(3):
            clock.wait(seconds=11)
            clocks.give_more_time(match.pk, giver)
        clock.wait(seconds=11)
        with pytest.raises(Refused, match="you can give 3 days a match"):
            clocks.give_more_time(match.pk, giver)
        assert fresh(match).deadline == match.deadline + timedelta(days=3)


def test_a_club_has_one_season_at_a_time_and_only_so_many(monkeypatch):
    club = club_of(*people(3))
    season = season_of(club)
    with pytest.raises(Refused, match="a season under way"):
        season_of(club)
    play_out(season)
    monkeypatch.setattr(Season, "MAX_A_CLUB", 1)
    with pytest.raises(Refused, match="can have 1 season"):
        season_of(club)


def test_a_season_from_before_these_rules_takes_them_only_if_it_is_opened_again(moderator):
    ann, bob, cat, dan = users = people(4)
    season = season_of(club_of(*users))
    lose(season, ann, dan)
    voided = lose(season, cat, bob)
    clubs.leave(season.club, dan)
    play_out(season)
    Season.objects.update(has_old_table=True, due_at=timezone.now())
    attend()
    assert points(Season.objects.get()) == {"Ann": 2, "Bob": 2, "Cat": 1, "Dan": 1}
    void(moderator, voided)
    assert points(play_out(season)) == {"Ann": 2, "Bob": 1, "Cat": 0}
