"""Reads what a review has found."""

from games.bots.review import Findings
from games.models import Match, Search


def review_of(match: Match) -> Search | None:
    return match.searches.filter(kind=Search.Kind.CHANCES).first()


def findings_of(match: Match) -> Findings:
    search = review_of(match)
    return search.found if search else {}


def reviews_ahead_of(search: Search) -> int:
    queued = Search.objects.filter(kind=search.kind, due_at__isnull=False, gave_up=False)
    return queued.filter(pk__lt=search.pk).count()
