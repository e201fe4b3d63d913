"""Deals a few games ahead, for when there is no connection. Untouched, they count for nothing."""

from collections.abc import Callable
from dataclasses import replace

from django.db import transaction

from accounts.models import User
from games.casual import queries
from games.matches.actions import endings, start
from games.matches.actions.changes import lock_users
from games.matches.actions.terms import Deal, Terms

SPARES = 3


@transaction.atomic
def stock_up(user: User, terms: Terms, kind: str, deal: Callable[[User], Deal | None]) -> None:
    """`kind` names the player's usual choices. Spares of another kind are dropped."""
    lock_users(user)
    spares = dict(queries.spares(user).values_list("match", "match__spare_of"))
    kept = [match_id for match_id, its_kind in spares.items() if its_kind == kind][:SPARES]
    for match_id in sorted(spares.keys() - kept):
        endings.drop_if_untouched(match_id, user)
    for _ in range(SPARES - len(kept)):
        start.create(user, replace(terms, spare_of=kind), deal(user))
