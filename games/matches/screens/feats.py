"""What there is to be proud of in a game won alone."""

from collections.abc import Iterator

from accounts.models import User
from games.matches import signals
from games.matches.queries import scores
from games.models import Match
from games.rules import Message
from games.rules.messages import wordings


def feats_of(match: Match, player: User) -> Iterator[str]:
    """Measures a game against those before it, so that what is said stays true."""
    before = scores.solo_statistics(player, match.game, match.ended_at, match.options)
    fewest, quickest = before.wins.fewest_moves, before.wins.best_time
    if not before.wins.count:
        is_usual = not match.nearest_rules.unusual_choices(match.options)
        yield (
            Message("Your first win!")
            if is_usual
            else Message("Your first win under these house rules!")
        )
    if fewest and match.step < fewest:
        yield Message(
            "A personal best: {count} move fewer than any win before.",
            "A personal best: {count} moves fewer than any win before.",
            count=fewest - match.step,
        )
    if quickest and match.playing_time < quickest and not player.hide_clock:
        yield Message("A personal best: quicker than any win before.")
    if before.streak:
        run = wordings("{count} win in a row.", "{count} wins in a row.")
        if before.streak == before.best_streak:
            run = wordings(
                "{count} win in a row, your longest run.",
                "{count} wins in a row, your longest run.",
            )
        yield Message(*run, count=before.streak + 1)
    answers = signals.feats_wanted.send(Match, match=match, player=player)
    yield from (feat for _receiver, feat in answers if feat)
