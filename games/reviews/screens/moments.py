"""The moments of a review, in words."""

from dataclasses import dataclass, field

from django.utils.html import format_html

from games.bots import moments, review
from games.bots.catalogue import BOTS
from games.bots.moments import Moment
from games.bots.review import Findings
from games.matches.queries import history
from games.matches.queries.replay import Replay
from games.matches.queries.results import is_viewer
from games.matches.queries.searches import is_known_to_be_winnable
from games.matches.screens.status import DEAL_IS_LOST
from games.models import Match, Seat
from games.rules import Message, Move, View
from games.rules.messages import wording, wordings
from games.words import marked

MOST_CHOICES, MOST_LUCK = 3, 2
LONG_SHOT = 10  # per cent


@dataclass(frozen=True)
class Told:
    """A line of the list, and a point on the chart."""

    step: int  # of the board that shows it: before a choice, or after a card has turned up
    look: str
    title: str
    moment: Moment | None  # None where a game that could be won was given up


@dataclass(frozen=True)
class Note:
    """What is said above the cards."""

    title: str
    lines: list[tuple[str, str]]  # each with its look
    marks: dict[str, Move] = field(default_factory=dict)  # by their looks


def moments_for(side: Seat, found: Findings) -> list[Told]:
    """Lists moments in the order of play. The solver's is known before the rest are weighed."""
    weighed = sorted(found.get("moments", []), key=moments.size, reverse=True)
    own = [m for m in weighed if m["kind"] == "choice" and m["seat"] == side.number]
    luck = [m for m in weighed if m["kind"] == "luck"][:MOST_LUCK]
    told = _last_win(side.match, found)
    for moment in own[: MOST_CHOICES - len(told)]:
        number, (could, did) = moment["step"] + 1, chances_at(moment, side)
        # Translators: The chance of winning with the best move, and with the move that was made.
        said = Message(
            "Move {number}: {could}% down to {did}%", number=number, could=could, did=did
        )
        told.append(Told(moment["step"], "chosen", said, moment))
    for moment in luck:
        before, after = chances_at(moment, side)
        title = (
            wording("Move {number}: good luck")
            if after > before
            else wording("Move {number}: bad luck")
        )
        step = moment["step"] + 1
        if all(each.step != step for each in told):
            told.append(Told(step, "luck", Message(title, number=step), moment))
    return sorted(told, key=lambda each: each.step)


def _last_win(match: Match, found: Findings) -> list[Told]:
    known = found.get("outlook")
    if not known or known["won"] is None or not found["chances"]:
        return []
    step = known["won"]
    if known["lost"] is None:
        return [Told(step, "chosen", Message("It could still be won when it ended"), None)]
    weighed = (moment for moment in found.get("moments", []) if moment["kind"] == "turning")
    moment = next(weighed, None) or review.turning_point(
        known, match.rules, history.position_at(match, step)
    )
    return [
        Told(step, "chosen", Message("Move {number}: the turning point", number=step + 1), moment)
    ]


def note_on(told: Told, side: Seat, shown: Replay, view: View, is_done: bool) -> Note:
    """`view` is that of the side, at the moment's step."""
    moment, match = told.moment, side.match
    if not moment:
        return Note(told.title, [("", Message("The solver found a win from here."))])
    could, did = chances_at(moment, side)
    if moment["kind"] == "luck":
        assert shown.latest
        card = format_html("{}.", marked(shown.latest.message, player="bdi"))
        said = wording("That card took {player}'s chance from about {could}% to {did}%.")
        if is_viewer(side, shown.seat):
            said = wording("That card took your chance from about {could}% to {did}%.")
        change = Message(said, player=side.name, could=could, did=did)
        return Note(told.title, [("", card), ("", change)])
    made = next(move.text for move in shown.nearby if move.step == told.step + 1)
    marks = {
        "made": match.rules.parse_move(made),
        "better": match.rules.parse_move(moment["better"]),
    }
    played, other = (BOTS[match.game].explain(view, move) for move in marks.values())
    better = (
        wording("Better: {order}") if moment["kind"] == "choice" else wording("To win: {order}")
    )
    lines = [
        ("made", Message("Move made: {order}", order=played)),
        ("better", Message(better, order=other)),
    ]
    return Note(told.title, [*lines, ("", _verdict(moment, view, is_done))], marks)


def _verdict(moment: Moment, view: View, is_done: bool) -> Message:
    if moment["is_clear"]:
        said = wording("Good play wins about {could}% of games that way, and {did}% as played.")
        return Message(said, could=moment["could"], did=moment["did"])
    if not any(pile.hidden and not pile.remembered for pile in view.piles):
        return Message("Every card had been seen. No win was found after the move played.")
    if not is_done:
        return Message("No win was found after the move played.")
    if moment["could"] < LONG_SHOT:
        return Message("It was a narrow win to find: ordinary play seldom wins after either move.")
    return Message("Luck, it seems: from the cards in sight, neither move was clearly better.")


def chances_at(moment: Moment, side: Seat) -> tuple[int, int]:
    could, did = moment["could"], moment["did"]
    return (could, did) if moment["seat"] == side.number else (100 - could, 100 - did)


def summary_of(side: Seat, found: Findings, told: list[Told]) -> list[str]:
    """Says what was choice, and what was luck."""
    if "moments" not in found:
        return []
    said: list[str] = []
    if (known := found.get("outlook")) and known["won"] is None:
        said.append(DEAL_IS_LOST if known.get("proved") == 0 else _no_win_found(side.match))
    elif known and known["lost"] is not None and known.get("proved") == known["lost"]:
        said.append(Message("The game could be won until move {step} lost it.", step=known["lost"]))
    elif known and known["lost"] is not None:
        last = wording("The last win that the solver found was after move {step}.")
        said.append(
            Message(last, step=known["won"])
            if known["won"]
            else Message("The solver found a win from the deal, but none after the first move.")
        )
    if not side.user:
        return [*said, Message("The computer's choices are not reviewed.")]
    costly = sum(
        each.look == "chosen" and bool(each.moment and each.moment["is_clear"]) for each in told
    )
    if not costly:
        return [*said, Message("No choice made a difference large enough to measure.")]
    clear = wordings(
        "One choice clearly cost something.",
        "There were {count} choices that clearly cost something.",
    )
    return [*said, Message(*clear, count=costly)]


def _no_win_found(match: Match) -> Message:
    if match.practice_from:
        return Message("The solver found no win from where this practice began.")
    if is_known_to_be_winnable(match):
        return Message("This deal can be won, but the solver didn't find the way this time.")
    return Message("The solver found no win, even from the start. There may have been none.")
