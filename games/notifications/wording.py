"""Puts a notice into words, for the inbox, push and mail. templates/mail/ lays a mail out.

The words for a match are here. Another feature adds its own, by a notice's kind or its topic.
"""

from collections.abc import Callable
from datetime import datetime

from accounts.models import User
from common import dates
from games.matches.queries.access import seat_of
from games.matches.queries.clocks import pace_as_a_sentence
from games.matches.queries.results import about_the_rating, names_of, result_in_full
from games.models import Match, Notice
from games.rules import Message
from games.rules.messages import wording
from games.words import in_turn, say

Kind = Notice.Kind

BY_KIND: dict[str, Callable[[Notice], str]] = {}
BY_TOPIC = {
    "mail_refused": wording(
        "Our mail to {address} was refused. Please check that the address is right."
    ),
}


def words_for(notice: Notice) -> str:
    if notice.match:
        return _about_match(notice, notice.match)
    if notice.giver and notice.kind == Kind.CHAT:
        return Message("{player} has written to you", player=notice.giver.name)
    if notice.giver:
        return Message("{player} has given you a day more", player=notice.giver.name)
    if notice.kind in BY_KIND:
        return BY_KIND[notice.kind](notice)
    return _about_topic(notice) if notice.topic in BY_TOPIC else notice.text


def more_about(notice: Notice) -> str:
    """Says what a mail adds to the line, as its reader can't see the page behind it."""
    if notice.event and notice.kind == Kind.RACE:
        closes = dates.moment(notice.event.closes_at)
        return say(Message("It closes {time}, or when everyone has finished.", time=closes))
    if not (match := notice.match):
        return ""
    if notice.kind == Kind.CHALLENGE:
        rated = match.rated and Message("It is rated.")
        return in_turn(rated, pace_as_a_sentence(match.days_a_turn))
    seat = seat_of(match, notice.user)
    return say(about_the_rating(seat)) if seat and match.rated and match.is_over else ""


def _about_match(notice: Notice, match: Match) -> str:
    seat = seat_of(match, notice.user)
    other = names_of([each for each in match.seating if each != seat]) or str(match.invited or "")
    if notice.kind == Kind.CHALLENGE:
        return Message(
            "{player} challenges you to {game}", player=other, game=match.get_game_display()
        )
    if notice.kind in Notice.CALLS and not seat:  # The reader is their parent.
        mover = match.seat_to_move
        return Message(
            "It's {player}'s turn against {other}", player=mover.name, other=names_of(mover.rivals)
        )
    if notice.kind == Kind.TURN:
        return Message("It's your turn against {player}", player=other)
    if notice.kind == Kind.REMINDER:
        return Message("Your time against {player} is running out", player=other)
    if notice.kind == Kind.JOINED:
        return Message("{player} has joined your match, and plays first", player=other)
    result = result_in_full(match, seat)
    if not other:
        return result
    return Message("Your match with {player}: {result}", player=other, result=result)


def _about_topic(notice: Notice) -> Message:
    facts = notice.facts | ({"club": str(notice.club)} if notice.club else {})
    if "until" in facts:
        facts["until"] = dates.moment_and_year(datetime.fromisoformat(facts["until"]))
    if "nickname" in facts:  # A guest's name has a word in it.
        facts["name"] = str(User(nickname=facts["nickname"], is_guest=True))
    return Message(BY_TOPIC[notice.topic], **facts)
