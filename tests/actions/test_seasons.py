"""A season runs by itself, and always ends."""

import json
from collections import Counter
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from accounts.models.user import FOR_GOOD
from games.actions import accounts, blocks, clubs, endings, fixtures, holidays, seasons, start
from games.actions.changes import Refused
from games.actions.moderation import Act, moderate
from games.models import Fixture, Match, Rating, Season
from games.queries import inbox, soundness
from games.queries.moderation import open_actions
from games.queries.records import record_of
from games.queries.results import result_in_full
from games.rules import records
from tests.clubs import (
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
    assert list(soundness.impossible_rows()) == []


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
    fixtures.attend(season)
    assert season.matches.count() == 6
    play_out(season)
    told = list(season.notices.values_list("pk", flat=True))
    fixtures.attend(season)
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
    assert result_in_full(match, own).startswith("Ann won. You forfeited. Whoever makes no move")
    assert len(playing(season, bob)) == 1
    assert records.check_record(json.dumps(record_of(match)).encode())


def test_running_out_of_time_after_a_move_is_an_ordinary_loss(clock):
    _, bob, _ = users = people(3)
    season = season_of(club_of(*users))
    own = [move_once(hand_the_turn_to(match, bob)) for match in playing(season, bob)]
    stay_away(season, bob, clock, own)
    assert {fresh(match).ending for match in own} == {"timeout"}
    assert not season.players.exclude(out="").exists()


def test_whoever_forfeits_two_running_forfeits_the_rest(clock):
    ann, *_ = users = people(6)
    season = season_of(club_of(*users))
    stay_away(season, ann, clock, playing(season, ann)[:2])
    assert playing(season, ann) == []
    assert points(season) == {"Ann": 0} | {str(user): 1 for user in users[1:]}
    assert news(ann) == [
        "Season 1 of The Aces: you forfeited two matches running, and so forfeit the rest."
    ]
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


@pytest.mark.parametrize("how", ["leaves", "is removed", "is suspended", "closes"])
def test_whoever_goes_forfeits_the_rest_and_keeps_what_they_had_won(how, moderator):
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
    name = "Former player" if how == "closes" else "Bob"
    assert points(season) == {str(user): int(user != beaten) for user in users if user != bob} | {
        name: 1
    }
    assert play_out(season).ended_at


def test_coming_back_to_the_club_does_not_undo_leaving():
    _, bob, *_ = users = people(6)
    club = club_of(*users)
    season = season_of(club)
    clubs.leave(club, bob)
    clubs.join(club.token, bob)
    attend()
    assert playing(season, bob) == []
    assert points(season)["Ann"] == 1


def test_a_pair_with_a_block_is_not_dealt_and_scores_nothing():
    ann, bob, _ = users = people(3)
    blocks.block(bob, ann)
    season = season_of(club_of(users[2], ann, bob))
    assert playing(season, ann, bob) == []
    accounts.close(bob)  # which deletes the block
    attend()
    assert points(play_out(season)) == {"Ann": 1, "Cat": 1, "Former player": 0}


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
    assert news(bob) == ["Season 1 of The Aces has ended. Nobody scored, so there is no champion."]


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


def test_a_champion_who_has_gone_forfeits_a_match_that_is_voided_later(moderator):
    ann, bob, cat = people(3)
    club = club_of(cat, ann, bob)
    season = season_of(club)
    match = lose(season, bob, ann)
    play_out(season)
    clubs.leave(club, ann)
    void(moderator, match)
    assert champions(season) == ["Bob"]
    assert news(cat) == ["Season 1 of The Aces has ended. Bob is the champion!"]


def test_a_voided_forfeit_is_played_again_by_somebody_who_is_out(clock, moderator):
    ann, *_ = users = people(4)
    season = season_of(club_of(*users[::-1]))
    missed = playing(season, ann)[:2]
    stay_away(season, ann, clock, missed)
    void(moderator, missed[0])
    (again,) = playing(season, ann)
    assert players_of(again) == players_of(missed[0])
    clubs.leave(season.club, ann)
    assert fresh(again).ending == "forfeit"


def test_a_champion_who_has_been_removed_is_still_told():
    ann, bob, cat = people(3)
    club = club_of(cat, ann, bob)
    season = season_of(club)
    lose(season, bob, ann), lose(season, cat, ann)
    clubs.remove(club, cat, ann)
    play_out(season)
    told = ann.notices.get(kind="champion")
    assert inbox.line_for(told).text.endswith("You are the champion!")
    assert told.get_absolute_url() == ann.get_absolute_url()


def test_a_moderator_in_the_season_can_void_none_of_its_matches(moderator):
    ann, bob = people(2)
    season = season_of(club_of(ann, bob, moderator))
    match = between(season, ann, bob)
    assert open_actions(moderator, ann, match, None) == []


def test_a_season_can_be_called_off_until_a_match_has_ended():
    ann, bob, _ = users = people(3)
    club = club_of(*users)
    season = season_of(club)
    with pytest.raises(PermissionDenied):
        seasons.call_off(season, bob)
    seasons.call_off(season, ann)
    attend()
    assert {match.void_because for match in season.matches.all()} == {"called_off"}
    assert [inbox.line_for(each).text for each in inbox.listed(bob)] == [
        "The organiser has called off the new season of The Aces."
    ]
    afresh = season_of(club)
    assert afresh.number == 1
    lose(afresh, ann, bob)
    with pytest.raises(Refused, match="can no longer be called off"):
        seasons.call_off(afresh, ann)


def test_a_club_has_one_season_at_a_time_and_only_so_many(monkeypatch):
    club = club_of(*people(3))
    season = season_of(club)
    with pytest.raises(Refused, match="a season under way"):
        season_of(club)
    play_out(season)
    monkeypatch.setattr(Season, "MAX_A_CLUB", 1)
    with pytest.raises(Refused, match="can have 1 season"):
        season_of(club)
