"""A replay's board with a review on it: the chart, and the moments that mattered."""

from dataclasses import dataclass, fields
from typing import ClassVar

from django.urls import reverse

from games.bots.catalogue import BOTS
from games.bots.line import Line
from games.bots.review import Findings
from games.matches.queries import access, history
from games.matches.queries.replay import Replay
from games.matches.queries.results import is_viewer
from games.matches.screens.markup import Control, Link, primary_if
from games.matches.screens.replay import ReplayBoard, replay_board
from games.models import Match, Search, Seat
from games.reviews import queries
from games.reviews.screens import sideline
from games.reviews.screens.moments import (
    Note,
    Told,
    moments_for,
    most_important,
    note_on,
    summary_of,
)
from games.reviews.story import Story, story_of
from games.rules import Message
from games.words import in_turn, marked


@dataclass(frozen=True)
class Dot:
    step: int
    x: str  # in per cent of the chart
    y: str
    look: str


@dataclass(frozen=True)
class Chart:
    label: str
    reading: str  # at the step shown
    points: str  # of the line, on a square of 100
    dots: list[Dot]
    now: str


@dataclass(frozen=True)
class ReviewBoard(ReplayBoard):
    page: ClassVar[str] = "reviews/review.html"
    template: ClassVar[str] = "reviews/board.html"

    id: str
    seat: int
    note: Note | None
    chart: Chart
    progress: int | None  # while it is being worked out
    waiting: str
    controls: list[Control]
    moments: list[Told]
    opens_at: str
    summary: list[str]
    luck: list[str]  # of the deal
    other_side: Link | None


def opening_step(side: Seat) -> int:
    """A review opens on its most important moment."""
    found = queries.findings_of(side.match)
    told = most_important(moments_for(side, story_of(found), found))
    return told.step if told else 0


def review_board(replay: Replay, url: str, side: Seat, shown: int = 0) -> ReviewBoard:
    """`shown` is how many moves of the better line have been made, at a moment."""
    match, search = replay.match, queries.review_of(replay.match)
    found: Findings = search.found if search else {}
    board, story = replay_board(replay, url, side), story_of(found)
    told, state = moments_for(side, story, found), history.position_at(match, replay.step)
    summary = summary_of(side, found, told)
    here = next((each for each in told if each.step == replay.step), None)
    note = None if replay.step else _opening(search, summary)
    controls = [_next_moment(told, replay.step)] if told and told != [here] else []
    if here:
        note = note_on(here, side, replay, state, found)
    if note and note.why and shown:
        line = Line(match.rules, state, note.why.line[:shown])
        board, note = (
            sideline.board_after(line, board, side),
            sideline.note_after(line, note.why, side),
        )
    for look, move in note.marks.items() if note else ():
        board.felt.mark(move, look, match.rules.view(state, side.number))
    is_working = bool(search and search.is_under_way)
    if not (is_working or "moments" in found):
        controls = [Control(Message("Work it out"), form="ask", look="primary")]
    if note and note.why:
        along = sideline.controls(replay.step, shown, note.why)
        controls = along if shown else along + controls
    if access.may_be_practised(match) and not (shown and note and note.why):
        controls.append(
            Control(
                Message("Try it from here"),
                form="practice",
                disabled=bool(match.rules.outcome(state)),
                more={"name": "ply", "value": str(replay.step)},
            )
        )
    best = most_important(told)
    return ReviewBoard(
        **{field.name: getattr(board, field.name) for field in fields(board)},
        id=match.pk,
        seat=side.number,
        note=note,
        chart=_chart(replay, side, story, told),
        progress=search.percent_done if search and is_working else None,
        waiting=_waiting(search) if search and is_working else "",
        controls=controls,
        moments=told,
        opens_at=str(best.step) if best else "",
        summary=summary,
        luck=_luck(match, replay.seat),
        other_side=_other_side(side),
    )


def _waiting(search: Search) -> str:
    if ahead := queries.reviews_ahead_of(search):
        return Message(
            "{count} review is ahead of this one.",
            "{count} reviews are ahead of this one.",
            count=ahead,
        )
    return Message("Working it out…")


def _opening(search: Search | None, summary: list[str]) -> Note:
    if search and search.gave_up:
        summary = [Message("The working broke off without an answer. You can try again.")]
    elif search and search.is_under_way:
        summary = [Message("Looking for the moments that mattered.")]
    usual = [Message("See the chances of winning, move by move, and the moments that mattered.")]
    return Note(Message("The review"), [("", in_turn(*(summary or usual)))])


def _next_moment(told: list[Told], step: int) -> Control:
    following = next((each for each in told if each.step > step), None)
    is_at_one = any(each.step == step for each in told)
    label = Message("First moment") if following in (None, told[0]) else Message("Next moment")
    if is_at_one:  # It shares a phone's row with Show me.
        label = Message.in_context("moment of a review", "Next")
    return Control(
        label, href=f"?ply={(following or told[0]).step}", look=primary_if(not is_at_one)
    )


def _chart(replay: Replay, side: Seat, story: Story, told: list[Told]) -> Chart:
    def x(step: int) -> str:
        return f"{100 * step / max(replay.match.step, 1):.1f}"

    def y(step: int) -> str:
        chance = story.chance_at(step, side.number)
        return "50" if chance is None else f"{100 - chance:.0f}"

    label = Message("{player}'s chance of winning", player=side.name)
    chance = story.chance_at(replay.step, side.number)
    return Chart(
        Message("Your chance of winning") if is_viewer(side, replay.seat) else label,
        "" if chance is None else Message("about {chance}%", chance=round(chance)),
        " ".join(f"{x(step)},{y(step)}" for step in story.chances),
        [Dot(each.step, x(each.step), y(each.step), each.look) for each in told],
        x(replay.step),
    )


def _luck(match: Match, viewer: Seat | None) -> list[str]:
    reviewer = BOTS[match.game].reviewer
    if not (reviewer and reviewer.luck and reviewer.about_luck):
        return []
    dealt = zip(match.seating, reviewer.luck(history.dealt(match)), strict=False)
    said = [_dealt(seat, cards, viewer) for seat, cards in dealt]
    return [*said, reviewer.about_luck(match.options)]


def _dealt(seat: Seat, cards: str, viewer: Seat | None) -> str:
    if is_viewer(seat, viewer):
        # Translators: {cards} is a count of some kind of card, such as "2 kings".
        return marked(Message("You were dealt {cards}.", cards=cards), cards="strong")
    # Translators: {cards} is a count of some kind of card, such as "2 kings".
    said = Message("{player} was dealt {cards}.", player=seat.name, cards=cards)
    return marked(said, player="bdi", cards="strong")


def _other_side(side: Seat) -> Link | None:
    if not ((other := side.opponent) and other.user):
        return None
    label = marked(Message("See it from {player}'s side", player=other.name), player="bdi")
    return Link(label, reverse("review_side", args=[side.match_id, other.number]))
