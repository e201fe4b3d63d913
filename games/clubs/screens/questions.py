"""What is asked before something is done in a club that can't be taken back."""

from accounts.models import User
from games.clubs.queries import clubs, seasons
from games.matches.screens.markup import Link, Question
from games.models import Club, Season
from games.rules import Message


def before_leaving(club: Club, user: User) -> Question:
    said = [
        Message("You will be out of your season, with no place in its table.")
    ] * _is_in_a_season(club, user)
    if club.organiser != user:
        said.append(Message("To come back, you would need the club's link."))
    elif heir := clubs.heir_to(club):
        said.append(Message("{player} will be its organiser.", player=str(heir)))
    else:
        said.append(Message("You are its last member, so the club closes for good."))
    title = Message("Leave {club}?", club=str(club))
    return Question(title, Message("Leave the club"), said, _back_to(club))


def before_removing(club: Club, user: User) -> Question:
    said = [
        Message("They will be out of their season, with no place in its table.")
    ] * _is_in_a_season(club, user)
    said.append(
        Message("They will be told. The club gets a new link, and the old one stops working.")
    )
    title = Message("Remove {player}?", player=str(user))
    return Question(title, Message("Remove them"), said, _back_to(club))


def before_handing_on(club: Club, user: User) -> Question:
    title = Message("Hand the club on to {player}?", player=str(user))
    said = Message("They will start its seasons and decide who is in it. You stay a member.")
    return Question(title, Message("Hand it on"), [said], _back_to(club))


def before_calling_off(season: Season) -> Question:
    said = Message("It will have no table and no champion, and you can start it afresh.")
    title, answer = Message("Call off this season?"), Message("Call it off")
    return Question(title, answer, [said, _about_the_rest(season)], _back_to(season))


def before_ending(season: Season) -> Question:
    said = Message("The table will be final, and whoever leads it will be champion.")
    title, answer = Message("End this season as it stands?"), Message("End it")
    return Question(title, answer, [said, _about_the_rest(season)], _back_to(season))


def _about_the_rest(season: Season) -> str:
    if season.rounds:
        return Message("The open round will score nothing. Whoever has begun it can play on.")
    return Message("Matches that are still being played will count for nobody.")


def _back_to(page: Club | Season) -> Link:
    return Link(Message("Go back"), page.get_absolute_url())


def _is_in_a_season(club: Club, user: User) -> bool:
    return bool(seasons.with_more_to_play(user.seasons.filter(season__club=club)))
