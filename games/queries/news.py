"""The words for news that is not of a match. A notice stores its topic and its facts."""

from collections.abc import Mapping
from datetime import datetime

from accounts.models import User
from common import dates
from games.rules import Message
from games.rules.messages import wording

WORDINGS = {
    "mail_refused": wording(
        "Our mail to {address} was refused. Please check that the address is right."
    ),
    "report_upheld": wording("Thank you for your report. A moderator read it, and acted."),
    "report_dismissed": wording(
        "Thank you for your report. A moderator read it, and took no action: {reason}"
    ),
    "warned": wording("This is a warning from a moderator. The reason: {reason}"),
    "message_hidden": wording("A moderator removed a message of yours. The reason: {reason}"),
    "muted": wording(
        "A moderator muted you until {until}. You can still play. The reason: {reason}"
    ),
    "muted_for_good": wording(
        "A moderator muted you for good. You can still play. The reason: {reason}"
    ),
    "unmuted": wording("You can chat again. The reason: {reason}"),
    "suspended": wording("A moderator suspended you until {until}. The reason: {reason}"),
    "suspended_for_good": wording("A moderator suspended you for good. The reason: {reason}"),
    "reinstated": wording("Your suspension was lifted. The reason: {reason}"),
    "renamed": wording(
        "A moderator changed your name to {name}. Log in with that from now on. "
        "The reason: {reason}"
    ),
    "nickname_changed": wording("A moderator changed your name to {name}. The reason: {reason}"),
    "made_organiser": wording("You are now the organiser of {club}."),
    "removed_from_club": wording("The organiser has removed you from {club}."),
    "season_called_off": wording("The organiser has called off the season of {club}."),
    "club_renamed": wording(
        "A moderator changed your club's name to {club}, for good. The reason: {reason}"
    ),
    "match_ended": wording("A moderator ended one of your matches. The reason: {reason}"),
    "match_voided": wording("A moderator made one of your matches void. The reason: {reason}"),
    "reset_link": wording(
        "The site's owner made a link to reset your password. The reason: {reason}"
    ),
    "two_factor_off": wording(
        "The site's owner switched off your two-factor login. The reason: {reason}"
    ),
}


def words_for(topic: str, facts: Mapping[str, str]) -> Message:
    shown = dict(facts)
    if "until" in shown:
        shown["until"] = dates.moment_and_year(datetime.fromisoformat(shown["until"]))
    if "nickname" in shown:  # a guest's name has a word in it
        shown["name"] = str(User(nickname=shown["nickname"], is_guest=True))
    return Message(WORDINGS[topic], **shown)
