"""What members are told of their clubs and seasons."""

from games.clubs.queries import seasons
from games.models import Notice
from games.notifications.wording import BY_KIND, BY_TOPIC
from games.rules import Message
from games.rules.messages import wording

Kind = Notice.Kind

_TOPICS = {
    "made_organiser": wording("You are now the organiser of {club}."),
    "removed_from_club": wording("The organiser has removed you from {club}."),
    "season_called_off": wording("The organiser has called off the season of {club}."),
}
_OF_A_SEASON: dict[str, str] = {
    Kind.SEASON: wording("{season} has begun, at {game}. Your matches are on your home page."),
    Kind.OUT: wording("{season}: you missed two matches running, and so are out of it."),
    Kind.REOPENED: wording(
        "{season} is open again: a moderator voided a match, which is played afresh."
    ),
}


def _about_season(notice: Notice) -> str:
    season = notice.season
    assert season
    # Leaving a club deletes its notices, so only a member has one that leads to the season.
    title = season.title(for_a_member=notice.link == season.get_absolute_url())
    if notice.kind == Kind.CHAMPION:
        result = seasons.who_won(season, notice.user)
        return Message("{season} has ended. {result}", season=title, result=result)
    if notice.leaver and notice.leaver.user_id != notice.user_id:
        return Message(
            "{season}: {news}", season=title, news=seasons.about_going(notice.leaver, season)
        )
    return Message(_OF_A_SEASON[notice.kind], season=title, game=season.rules.name)


BY_KIND.update(dict.fromkeys([Kind.CHAMPION, *_OF_A_SEASON], _about_season))
BY_TOPIC.update(_TOPICS)
