"""Who is still in a race."""

from django.db.models import QuerySet

from games import live
from games.models import Entrant, Notice


def drop_out(entrants: QuerySet[Entrant]) -> None:
    """Take these entrants out of whichever of their races are still open."""
    for entrant in entrants.filter(event__day=None, event__closed=False).order_by("pk"):
        Notice.objects.filter(user=entrant.user_id, event=entrant.event_id).delete()
        entrant.delete()
        live.announce_standings(entrant.event_id)
        live.announce_inbox(entrant.user_id)
