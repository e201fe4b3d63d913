from django.db import transaction

from accounts.models import User
from common.rates import Rate
from games import live
from games.matches.actions.changes import Refused, own_seat
from games.models import Match, Reaction
from games.reactions.queries import listeners
from games.rules import Message
from games.rules.moves import tidy

REACTIONS = Rate("%d reaction", "%d reactions", 12, "minute")


@transaction.atomic
def send(match: Match, user: User, kind: str) -> None:
    sender = own_seat(match, user)
    if (kind := tidy(kind)) not in Reaction.Kind.values:
        raise Refused(Message("There is no such reaction."))
    if not (match.has_begun and (readers := listeners(sender))):
        raise Refused(Message("Reactions are off in this match."))
    REACTIONS.spend(user.pk)
    Reaction.objects.bulk_create(
        [Reaction(sender=sender, reader=reader, kind=kind) for reader in readers],
        update_conflicts=True,
        unique_fields=["reader", "sender"],
        update_fields=["kind"],
    )
    told = (live.user_group(reader.user_id) for reader in readers if reader.user_id)
    live.announce({group: {"topic": "reaction", "id": match.pk} for group in told})


@transaction.atomic
def collect(match: Match, user: User) -> dict[int, str]:
    """Hands over what waits, by its sender's seat, less any that may not reach them now."""
    reader = own_seat(match, user)
    waiting = dict(reader.reactions.select_for_update().values_list("sender", "kind"))
    reader.reactions.filter(sender__in=waiting).delete()
    senders = (seat for seat in reader.rivals if seat.pk in waiting and reader in listeners(seat))
    return {seat.number: waiting[seat.pk] for seat in senders}
