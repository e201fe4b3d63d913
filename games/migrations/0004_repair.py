"""Mends, and logs, each row that the next migration's constraints, or `verify`, would refuse.

A result that is possible is never changed. One that is not becomes void.
"""

import logging
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.functions import Coalesce, Greatest, Least
from django.utils import timezone

logger = logging.getLogger(__name__)

PEOPLE = ["link", "lobby", "player"]
UNJOINED = ["withdrawn", "declined", "expired"]
ENDED = {
    "ended_at": Coalesce("ended_at", "changed_at"),
    "deadline": None,
    "wake_at": None,
    "due_at": None,
    "winner": None,
}


def mend(rows: Any, fault: str, **values: Any) -> list[Any]:
    ids = list(rows.values_list("pk", flat=True).distinct())
    for pk in ids:
        logger.warning("Repaired %s %s: %s.", rows.model._meta.verbose_name, pk, fault)
        rows.model.objects.using(rows.db).filter(pk=pk).update(**values)
    return ids


class Repair:
    def __init__(self, apps: Apps, schema_editor: Any) -> None:
        def rows(app: str, name: str) -> Any:
            return apps.get_model(app, name).objects.using(schema_editor.connection.alias)

        self.matches, self.seats = rows("games", "Match"), rows("games", "Seat")
        self.ratings, self.events = rows("games", "Rating"), rows("games", "Event")
        self.entrants, self.log = rows("games", "Entrant"), rows("games", "AuditEntry")
        self.holidays, self.blocks = rows("games", "Holiday"), rows("accounts", "Block")
        self.moves = rows("games", "Move")

    def explain_voids(self) -> None:
        unexplained = self.matches.filter(ending="void", void_because="")
        by_moderator = self.log.filter(action="void").values("match")
        unexplained.filter(pk__in=by_moderator).update(void_because="moderator")
        unexplained.filter(kind="solo").update(void_because="unplayed")
        merged = self.seats.filter(user__became=F("match__seats__user")).values("match")
        unexplained.filter(pk__in=merged).update(void_because="one_player")
        unexplained.filter(days_a_turn__gt=0).update(void_because="no_show")

    def terms(self) -> None:
        unknown = self.matches.exclude(kind__in=[*PEOPLE, "computer", "device", "solo"])
        mend(unknown.filter(game="double-klondike"), "its kind was unknown", kind="solo")
        mend(unknown, "its kind was unknown", kind="link")
        mend(self.matches.filter(rated=True).exclude(kind__in=PEOPLE), "it was rated", rated=False)
        in_events = self.matches.exclude(event=None)
        mend(in_events.exclude(kind="solo"), "it was in an event, but not solo", event=None)

    def results(self) -> None:
        matches, solo, won = self.matches, Q(kind="solo"), Q(winner__isnull=False)
        impossible = (
            Q(ending__in=["", *UNJOINED])
            | Q(winner__gt=1)
            | (solo & Q(winner=1))
            | (~won & Q(ending__in=["out", "resigned", "timeout"]))
            | (won & Q(ending__in=["void", "dead_end", "abandoned", "closed"]))
        )
        self.void(matches.filter(impossible, status="over"), "its result was impossible")
        known = ["waiting", "playing", "over", "cancelled"]
        self.void(matches.exclude(status__in=known), "its status was unknown")
        cancelled = matches.filter(status="cancelled")
        self.cancel(cancelled.filter(won | ~Q(ending__in=UNJOINED)), "it had a result")
        ended = matches.filter(status__in=["over", "cancelled"])
        mend(ended.filter(ended_at=None), "it had no time of ending", ended_at=F("changed_at"))
        unfinished = matches.filter(status__in=["waiting", "playing"])
        mend(
            unfinished.filter(won | ~Q(ending="") | Q(ended_at__isnull=False)),
            "it was unfinished, but had a result",
            ending="",
            winner=None,
            ended_at=None,
        )

    def positions(self) -> None:
        matches = self.matches
        timed = matches.exclude(deadline=None)
        mend(timed.exclude(status="playing"), "it had a deadline, out of play", deadline=None)
        mend(matches.filter(Q(turn__gt=1) | Q(turn=1, kind="solo")), "it was nobody's turn", turn=0)
        mend(matches.filter(step__gt=F("ply")), "it had more steps than entries", step=F("ply"))
        mend(
            matches.exclude(undo_to__lte=F("step"), step__lte=F("redo_to"), redo_to__lte=F("ply")),
            "undo or redo reached beyond its history",
            undo_to=Least("undo_to", "step"),
            redo_to=Least(Greatest("redo_to", "step"), "ply"),
        )

    def people(self) -> None:
        seats = self.seats
        mend(seats.filter(user=None, level=""), "nobody sat in it", level="easy")
        mend(seats.exclude(user=None).exclude(level=""), "a person had a level", level="")
        waiting = self.matches.filter(status="waiting")
        for one, other in (("blocker", "blocked"), ("blocked", "blocker")):
            pair = {one: OuterRef("invited"), f"{other}__seats__match": OuterRef("pk")}
            self.cancel(waiting.filter(Exists(self.blocks.filter(**pair))), "it crossed a block")
        gone = Q(invited__closed_at__isnull=False) | Q(seats__user__closed_at__isnull=False)
        self.cancel(waiting.filter(gone), "it waited for a closed account")
        entered = self.entrants.filter(event=OuterRef("match__event"), user=OuterRef("user"))
        second = seats.filter(Exists(entered.exclude(match=None).exclude(match=OuterRef("match"))))
        self.void(
            self.matches.filter(pk__in=second.values("match")).exclude(ending="void"),
            "it was a second attempt at one event",
            void_because="second_try",
        )

        moved = self.moves.filter(match=OuterRef("match"), automatic=False)
        unranked = self.entrants.filter(~Exists(moved), ranked=False, user__is_guest=False)
        mend(unranked, "a member who had not yet moved was left out of the standings", ranked=True)

    def seat_results(self) -> None:
        seats, over = self.seats, Q(match__status="over")
        void = Q(match__status="cancelled") | (over & Q(match__ending="void"))
        won = over & Q(match__winner=F("number"))
        drawn = over & ~void & Q(match__winner=None) & ~Q(match__kind="solo")
        for result, due in (("void", void), ("won", won), ("drawn", drawn)):
            mend(seats.filter(due).exclude(result=result), "its result was wrong", result=result)
        rest = seats.exclude(pk__in=seats.filter(void | won | drawn).values("pk"))
        mend(rest.filter(over).exclude(result="lost"), "its result was wrong", result="lost")
        mend(rest.exclude(over).exclude(result=""), "it had a result too soon", result="")

    def the_rest(self) -> None:
        mend(self.ratings.filter(sigma__lte=0), "it had no uncertainty", sigma=25 / 3)
        backwards = self.holidays.filter(ends_at__lt=F("starts_at"))
        mend(backwards, "it ended before it began", ends_at=F("starts_at"))
        mend(self.events.exclude(day=None).exclude(host=None), "a day's deal had a host", host=None)
        for race in self.events.filter(day=None, host=None):
            logger.warning("Repaired event %s: a race had no host.", race.pk)
            if first := self.entrants.filter(event=race).order_by("pk").first():
                self.events.filter(pk=race.pk).update(host=first.user_id)
            else:
                self.matches.filter(event=race).update(event=None)
                race.delete()

    def void(self, matches: Any, fault: str, void_because: str = "repaired") -> None:
        void = {"status": "over", "ending": "void", "void_because": void_because}
        for pk in mend(matches, fault, **void, **ENDED):
            for seat in self.seats.filter(match=pk, rating__isnull=False):
                self.ratings.filter(user=seat.user_id).update(
                    mu=F("mu") - seat.mu_change,
                    sigma=F("sigma") - seat.sigma_change,
                    matches=Greatest(F("matches") - 1, 0),
                )
            given_back = {"rating": None, "mu_change": 0, "sigma_change": 0}
            self.seats.filter(match=pk).update(result="void", **given_back)

    def cancel(self, matches: Any, fault: str) -> None:
        ended = ENDED | {"ended_at": Coalesce("ended_at", timezone.now())}
        for pk in mend(matches, fault, status="cancelled", ending="withdrawn", **ended):
            self.seats.filter(match=pk).update(result="void")


def repair(apps: Apps, schema_editor: Any) -> None:
    site = Repair(apps, schema_editor)
    site.explain_voids()
    site.terms()
    site.results()
    site.positions()
    site.people()
    site.seat_results()
    site.the_rest()


class Migration(migrations.Migration):
    dependencies = [("games", "0003_reasons_and_stakes")]

    operations = [migrations.RunPython(repair, migrations.RunPython.noop)]
