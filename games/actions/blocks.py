from django.db import transaction

from accounts.models import User
from games.actions import endings
from games.actions.changes import changing
from games.models import Match


@transaction.atomic
def block(user: User, other: User) -> None:
    """Keep two players apart. Challenges between them lapse; matches under way go on."""
    user.blocks.get_or_create(blocked=other)
    challenges = Match.objects.filter(
        status=Match.Status.WAITING, invited__in=[user, other], seats__user__in=[user, other]
    )
    for match_id in challenges.order_by("pk").values_list("pk", flat=True):
        with changing(match_id) as match:
            if match.is_waiting:
                endings.cancel(match, Match.Ending.WITHDRAWN)


def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()
