from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from common.models import DueWork
from games.bots.line import Line
from games.models import Match, Seat
from games.rules import EDITIONS, Rules, View
from games.rules.cards import parse_cards
from puzzles.goals import Goal


class Puzzle(models.Model):
    game = models.CharField(max_length=30)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField()
    deck = models.TextField()
    moves = models.TextField(blank=True)  # that lead to it, with spaces between them
    kind = models.CharField(max_length=10)  # these two are its goal
    amount = models.PositiveSmallIntegerField()
    level = models.PositiveSmallIntegerField()
    # A puzzle from somebody's own game is for whoever has that seat, and nobody else.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="puzzles")
    name = models.CharField(max_length=60, unique=True)  # says where it was found
    # The next move from each position that can still reach the goal, once it has been dealt.
    ways = models.JSONField(default=dict)

    class Meta:
        indexes = [models.Index(fields=["game", "level"])]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules[Any]:
        return EDITIONS[self.game, self.rules_version]

    @property
    def goal(self) -> Goal:
        return Goal(self.kind, self.amount)

    @cached_property
    def line(self) -> Line:
        dealt = self.rules.deal(parse_cards(self.deck), self.options)
        return Line(self.rules, dealt, tuple(map(self.rules.parse_move, self.moves.split())))

    @cached_property
    def start(self) -> View:
        return self.line.view(len(self.line.moves), self.line.mover(len(self.line.moves)))


class Attempt(models.Model):
    """It belongs to whoever sits in its match, so it goes with a guest who signs up."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="attempt")
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="attempts")
    is_first = models.BooleanField()  # Trying again at once changes no level.
    is_shown = models.BooleanField(default=False)  # The answer was asked for.
    is_solved = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.puzzle_id} in {self.match_id}"


class Supply(DueWork):
    """The site finds more puzzles of one game and level until it has so many."""

    game = models.CharField(max_length=30)
    level = models.PositiveSmallIntegerField()
    wanted = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "supplies"
        constraints = [models.UniqueConstraint(fields=["game", "level"], name="one_supply_each")]

    def __str__(self) -> str:
        return f"puzzles of {self.game} at level {self.level}"
