from django.db.models import QuerySet

from games.models import Match


def rushes() -> QuerySet[Match]:
    return Match.objects.filter(turn__isnull=True)


def being_raced() -> QuerySet[Match]:
    """Finds those that are being played, or counted down to."""
    return rushes().filter(wake_at__isnull=False)
