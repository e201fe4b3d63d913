"""Remembers who has been shown a deck or a winning line, so that their later wins say so.

A game's mark is settled once, as it ends. Nothing that is read afterwards changes it.
"""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q

from accounts.models import User
from games.matches.queries import access
from games.models import Match

Shown = Match.shown_to.through


def note_shown(match_ids: Iterable[str], user: User) -> None:
    rows = [Shown(match_id=match_id, user_id=user.pk) for match_id in match_ids]
    Shown.objects.bulk_create(rows, ignore_conflicts=True)


def note_downloaded(user: User) -> None:
    """A download of their data has the moves of each win, and each deck that is no secret."""
    over = Match.objects.filter(seats__user=user, kind=Match.Kind.SOLO, status=Match.Status.OVER)
    is_in_play = Exists(access.playing_the_deal(OuterRef("fingerprint")))
    given_away = over.filter(~Q(is_in_play) | Q(winner=0)).exclude(event__closed=False)
    note_shown(given_away.exclude(shown_to=user).values_list("pk", flat=True), user)


def knows_the_deal(match: Match) -> bool:
    """Says whether its player has been shown this deal, or had hints in another attempt at it."""
    player = match.seating[0].user
    assert player
    hinted = player.seats.filter(match__hinted=True, match__deck=match.deck).exclude(match=match)
    return player.games_shown.filter(deck=match.deck).exists() or hinted.exists()
