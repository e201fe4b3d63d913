from django import template

from accounts.models import User
from games.matches.actions.changes import own_seat
from games.models import Match, Reaction
from games.reactions.queries import listeners

register = template.Library()


@register.inclusion_tag("reactions/tray.html")
def reactions(match_id: str, user: User) -> dict[str, object]:
    seat = own_seat(Match.objects.defer("deck", "state").get(pk=match_id), user)
    return {
        "match_id": match_id,
        "kinds": Reaction.Kind.choices,
        "may_send": seat.match.is_waiting or bool(listeners(seat)),
        "has_some": seat.reactions.exists(),
    }
