"""The words for news that is not of a match. A notice stores its topic and its facts."""

from collections.abc import Mapping
from datetime import datetime

from games.rules import Message

WORDINGS = {
    "mail_refused": "Our mail to {address} was refused. Please check that the address is right.",
    "report_upheld": "Thank you for your report. A moderator read it, and acted.",
    "report_dismissed": (
        "Thank you for your report. A moderator read it, and took no action: {reason}"
    ),
    "warned": "This is a warning from a moderator. The reason: {reason}",
    "message_hidden": "A moderator removed a message of yours. The reason: {reason}",
    "muted": "A moderator muted you until {until}. You can still play. The reason: {reason}",
    "muted_for_good": "A moderator muted you for good. You can still play. The reason: {reason}",
    "unmuted": "You can chat again. The reason: {reason}",
    "suspended": "A moderator suspended you until {until}. The reason: {reason}",
    "suspended_for_good": "A moderator suspended you for good. The reason: {reason}",
    "reinstated": "Your suspension was lifted. The reason: {reason}",
    "renamed": (
        "A moderator changed your name to {name}. Log in with that from now on. "
        "The reason: {reason}"
    ),
    "nickname_changed": "A moderator changed your name to {name}. The reason: {reason}",
    "made_organiser": "You are now the organiser of {club}.",
    "removed_from_club": "The organiser has removed you from {club}.",
    "season_called_off": "The organiser has called off the new season of {club}.",
    "club_renamed": (
        "A moderator changed your club's name to {club}, for good. The reason: {reason}"
    ),
    "match_ended": "A moderator ended one of your matches. The reason: {reason}",
    "match_voided": "A moderator made one of your matches void. The reason: {reason}",
    "reset_link": "The site's owner made a link to reset your password. The reason: {reason}",
    "two_factor_off": "The site's owner switched off your two-factor login. The reason: {reason}",
}


def words_for(topic: str, facts: Mapping[str, str]) -> Message:
    shown = dict(facts)
    if "until" in shown:
        shown["until"] = moment(datetime.fromisoformat(shown["until"]))
    return Message(WORDINGS[topic], **shown)


def moment(at: datetime) -> str:
    return f"{at.day} {at:%B %Y, %H:%M} UTC"
