"""What there is to be proud of in a game won alone."""

from collections.abc import Iterator

from django.utils import timezone

from accounts.models import User
from games.models import Match
from games.queries import events, players
from games.rules import Message


def feats_of(match: Match, player: User) -> Iterator[str]:
    """Measured against the games before it, so that it stays true."""
    before = players.solo_statistics(player, match.game, match.ended_at, match.options)
    fewest, quickest = before.wins.fewest_moves, before.wins.best_time
    if not before.wins.count:
        is_usual = not match.nearest_rules.unusual_choices(match.options)
        yield "Your first win!" if is_usual else "Your first win under these house rules!"
    if fewest and match.step < fewest:
        yield Message(
            "A personal best: {count} move fewer than any win before.",
            "A personal best: {count} moves fewer than any win before.",
            count=fewest - match.step,
        )
    if quickest and match.playing_time < quickest and not player.hide_clock:
        yield "A personal best: quicker than any win before."
    if before.streak:
        is_longest = before.streak == before.best_streak
        wording = (
            "{count} wins in a row, your longest run." if is_longest else "{count} wins in a row."
        )
        yield Message(wording, count=before.streak + 1)
    is_todays = match.event and match.event.day == timezone.localdate()
    if is_todays and (days := events.daily_streak(player)) > 1:
        yield Message("You have played the daily deal {count} days in a row.", count=days)
