"""Puzzles come with the site, from games that it plays by itself, and from players' reviews."""

import json
import secrets
from importlib.resources import files

from django.utils import timezone

from accounts.models import User
from games import child
from games.bots.line import Line
from games.bots.moments import Moment
from games.models import Match
from puzzles import finding, queries
from puzzles.models import Puzzle, Supply

IN_RESERVE = 3  # that a player has yet to see, at their level
MOST = 2000  # of a game at one level


def ready_puzzles() -> list[Puzzle]:
    rows = json.loads(files("puzzles").joinpath("ready.json").read_text(encoding="utf-8"))
    return [Puzzle(**row) for row in rows]


def unpack_ready() -> None:
    ready = ready_puzzles()
    if Puzzle.objects.filter(name__in=[puzzle.name for puzzle in ready]).count() < len(ready):
        Puzzle.objects.bulk_create(ready, ignore_conflicts=True)


def keep_ahead_of(user: User, game: str, level: int) -> None:
    if (short := IN_RESERVE - queries.new_to(user, game, level)) > 0:
        wanted = min(_stocked(game, level) + short, MOST)
        more = {"wanted": wanted, "due_at": timezone.now()}
        Supply.objects.update_or_create(game=game, level=level, defaults=more)


def stock(supply: Supply) -> None:
    """Looks through one more game."""
    seed = secrets.randbits(48)
    for row in child.run(child.SPARE, finding.from_a_new_game, supply.game, seed):
        if row["level"] == supply.level:
            Puzzle.objects.create(**row)
    this = Supply.objects.filter(pk=supply.pk)
    this.update(due_at=timezone.now(), failures=0)
    this.filter(wanted__lte=_stocked(supply.game, supply.level)).update(due_at=None)


def from_a_review(match: Match, line: Line, moments: list[Moment]) -> None:
    """A costly choice is a puzzle if it threw away a goal that could be proved."""
    if match.game not in finding.GAMES_WITH_PUZZLES:
        return
    for moment in (each for each in moments if each["kind"] != "luck"):
        step, seat = moment["step"], match.seating[moment["seat"]]
        if found := child.run(child.REVIEW, finding.puzzle_at, line, step, line.moves[step]):
            row = finding.as_a_row(match.deck, match.options, line, found)
            Puzzle.objects.get_or_create(name=f"{match.pk}:{step}", defaults=row | {"seat": seat})


def _stocked(game: str, level: int) -> int:
    return Puzzle.objects.filter(seat=None, game=game, level=level).count()
