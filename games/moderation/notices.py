"""The words in which players hear what moderators did."""

from games.notifications.wording import BY_TOPIC
from games.rules.messages import wording

_TOPICS = {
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
BY_TOPIC.update(_TOPICS)
