"""A replay's board with a review on it: the chart, and the moments that mattered."""

from dataclasses import dataclass, fields
from typing import ClassVar

from django.urls import reverse

from games.bots.catalogue import BOTS
from games.bots.review import Findings
from games.matches.queries import access, history
from games.matches.queries.replay import Replay
from games.matches.queries.results import is_viewer
from games.matches.screens.markup import Control, Link, primary_if
from games.matches.screens.replay import ReplayBoard, replay_board
from games.models import Match, Search, Seat
from games.reviews import queries
from games.reviews.screens.moments import Note, Told, chances_at, moments_for, note_on, summary_of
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
    controls: list[Control]
    moments: list[Told]
    summary: list[str]
    luck: list[str]  # of the deal
    other_side: Link | None


def review_board(replay: Replay, url: str, side: Seat) -> ReviewBoard:
    match, search = replay.match, queries.review_of(replay.match)
    found: Findings = search.found if search else {}
    board, told = replay_board(replay, url, side), moments_for(side, found)
    summary, state = summary_of(side, found, told), history.position_at(match, replay.step)
    note = None if replay.step else _opening(search, summary)
    if here := next((each for each in told if each.step == replay.step), None):
        view = match.rules.view(state, side.number)
        note = note_on(here, side, replay, view, is_done="moments" in found)
        for look, move in note.marks.items():
            board.felt.mark(move, look, view)
    is_working = bool(search and search.is_under_way)
    controls = [_next_moment(told, replay.step)] if told else []
    if not (is_working or "moments" in found):
        controls = [Control(Message("Work it out"), form="ask", look="primary")]
    if access.may_be_practised(match):
        controls.append(
            Control(
                Message("Try it from here"),
                form="practice",
                look=primary_if(here and here.look == "chosen"),
                disabled=bool(match.rules.outcome(state)),
                more={"name": "ply", "value": str(replay.step)},
            )
        )
    return ReviewBoard(
        **{field.name: getattr(board, field.name) for field in fields(board)},
        id=match.pk,
        seat=side.number,
        note=note,
        chart=_chart(replay, side, found, told),
        progress=search.percent_done if search and is_working else None,
        controls=controls,
        moments=told,
        summary=summary,
        luck=_luck(match, replay.seat),
        other_side=_other_side(side),
    )


def _opening(search: Search | None, summary: list[str]) -> Note:
    if search and search.gave_up:
        summary = [Message("The working broke off without an answer. You can try again.")]
    elif search and search.is_under_way:
        summary = [Message("Looking for the moments that mattered. It can take a minute.")]
    usual = [Message("See the chances of winning, move by move, and the moments that mattered.")]
    return Note(Message("The review"), [("", in_turn(*(summary or usual)))])


def _next_moment(told: list[Told], step: int) -> Control:
    following = next((each for each in told if each.step > step), None)
    is_at_one = any(each.step == step for each in told)
    label = Message("First moment") if following in (None, told[0]) else Message("Next moment")
    return Control(
        label, href=f"?ply={(following or told[0]).step}", look=primary_if(not is_at_one)
    )


def _chart(replay: Replay, side: Seat, found: Findings, told: list[Told]) -> Chart:
    def x(step: int) -> str:
        return f"{100 * step / max(replay.match.step, 1):.1f}"

    chances = zip(found.get("steps", []), found.get("chances", []), strict=False)
    heights = {step: chance if side.number else 100 - chance for step, chance in chances}
    dots = [
        Dot(each.step, x(each.step), f"{_height(heights, each.step):.0f}", each.look)
        for each in told
    ]
    label = Message("{player}'s chance of winning", player=side.name)
    is_charted = heights and min(heights) <= replay.step <= max(heights)
    chance = 100 - 5 * round(_height(heights, replay.step) / 5)
    for each in told:
        # A moment was weighed with more care than the line, and its words are on the screen too.
        if each.step == replay.step and each.moment and each.moment["is_clear"]:
            before, after = chances_at(each.moment, side)
            chance = after if each.look == "luck" else before
    return Chart(
        Message("Your chance of winning") if is_viewer(side, replay.seat) else label,
        Message("about {chance}%", chance=chance) if is_charted else "",
        " ".join(f"{x(step)},{y}" for step, y in heights.items()),
        dots,
        x(replay.step),
    )


def _height(heights: dict[int, int], step: int) -> float:
    """Reads the chart's line between the two points that lie round this step."""
    before = max((each for each in heights if each <= step), default=None)
    after = min((each for each in heights if each > step), default=None)
    if before is None or after is None:
        return 50 if before is None else heights[before]
    return heights[before] + (heights[after] - heights[before]) * (step - before) / (after - before)


def _luck(match: Match, viewer: Seat | None) -> list[str]:
    reviewer = BOTS[match.game].reviewer
    assert reviewer
    dealt = zip(match.seating, reviewer.luck(history.dealt(match)), strict=False)
    said = [_dealt(seat, cards, viewer) for seat, cards in dealt]
    return list(filter(None, [*said, reviewer.about_luck(match.options)]))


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
