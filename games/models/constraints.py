"""What a match can be. The database refuses anything else."""

from django.db.models import CheckConstraint, F, Q

_ENDED = Q(status__in=["over", "cancelled"])
_OPEN = Q(status__in=["waiting", "playing"])
_UNJOINED = Q(ending__in=["withdrawn", "declined", "expired"])
_PEOPLE = Q(kind__in=["link", "lobby", "player"])
_SOLO = Q(kind="solo")
_AT_ONCE = Q(turn__isnull=True)
_NO_WINNER = Q(winner__isnull=True)

_MUST_HOLD = {
    "a_known_kind": _PEOPLE | Q(kind__in=["computer", "device", "solo"]),
    "ended_or_open": (_ENDED & ~Q(ending="") & Q(ended_at__isnull=False))
    | (_OPEN & Q(ending="", ended_at__isnull=True)),
    "cancelled_if_unjoined": (Q(status="cancelled") & _UNJOINED)
    | (~Q(status="cancelled") & ~_UNJOINED),
    "won_by_a_seat": _NO_WINNER
    | (Q(status="over") & (Q(winner=0) | (Q(winner=1) & ~_SOLO) | _AT_ONCE)),
    "won_if_somebody_lost": ~_NO_WINNER | ~Q(ending__in=["out", "resigned", "timeout"]),
    "unwon_if_nobody_did": _NO_WINNER | ~Q(ending__in=["void", "dead_end", "abandoned", "closed"]),
    "rated_between_people": Q(rated=False) | _PEOPLE,
    "in_an_event_alone": Q(event__isnull=True) | _SOLO,
    "fit_for_its_season": (Q(season__isnull=True) & ~Q(ending="forfeit"))
    | Q(season__isnull=False, kind="player", rated=False, days_a_turn__gt=0),
    "timed_while_playing": Q(deadline__isnull=True) | Q(status="playing"),
    "the_turn_of_a_seat": _AT_ONCE | Q(turn=0) | (Q(turn=1) & ~_SOLO),
    "plain_if_all_at_once": ~_AT_ONCE
    | Q(kind__in=["link", "computer"], rated=False, days_a_turn=0),
    "steps_in_order": Q(undo_to__lte=F("step"), step__lte=F("redo_to"), redo_to__lte=F("ply")),
}
MATCH_CONSTRAINTS = [
    CheckConstraint(condition=condition, name=f"match_{name}")
    for name, condition in _MUST_HOLD.items()
]
