"""Works out the place of an attempt at a daily deal or a race, which is its result."""

from django.db.models import Case, Exists, Func, OuterRef, Q, QuerySet, Subquery, When

from games.models import Entrant, Event, Match, PlayedMove


def having_moved(entrants: QuerySet[Entrant]) -> QuerySet[Entrant]:
    return entrants.filter(
        Exists(PlayedMove.objects.filter(match=OuterRef("match"), automatic=False))
    )


def placed() -> QuerySet[Entrant]:
    return having_moved(Entrant.objects.filter(ranked=True).exclude(match__ending="void"))


def place(match: str) -> Case:
    """Works out the attempt's place, if it has one: most cards, then fewest moves."""
    score, step = OuterRef(f"{match}__score"), OuterRef(f"{match}__step")
    ahead = placed().filter(
        Q(match__score__gt=score) | Q(match__score=score, match__step__lt=step),
        event=OuterRef(f"{match}__event"),
    )
    counted = Subquery(ahead.values(count=Func("pk", function="COUNT")))
    return Case(When(Exists(placed().filter(match=OuterRef(match))), then=counted + 1))


def best_first(event: Event) -> QuerySet[Entrant]:
    return placed().filter(event=event).order_by("-match__score", "match__step", "pk")


def places_of(matches: list[Match]) -> dict[str, int | None]:
    """Maps the id of each attempt at an event to its place. With none, it makes no query."""
    if not (attempts := [match.pk for match in matches if match.event_id]):
        return {}
    return dict(Entrant.objects.filter(match__in=attempts).values_list("match", place("match")))


def place_of(match: Match) -> int | None:
    return places_of([match]).get(match.pk)


def best_attempt(event: Event) -> Match | None:
    """An event has a best attempt only once it has closed."""
    best = best_first(event).select_related("match", "user").first() if event.closed else None
    return best.match if best else None
