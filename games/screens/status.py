"""The lines above the cards."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.html import format_html

from games.models import Match, Search, Seat
from games.queries.log import Absence, LogLine
from games.queries.results import is_viewer, result_in_words
from games.rules import Message, View
from games.screens.markup import marked


@dataclass(frozen=True)
class Status:
    headline: str
    prompt: str
    look: str  # the prompt's classes
    warning: str
    latest: str  # the last move, or all that the player has missed


def status_for(
    match: Match,
    seat: Seat | None,
    view: View,
    log: list[LogLine],
    absence: Absence | None,
    refusal: str,
    advice: str,
    outlook: Search | None,
) -> Status:
    said, look = view.prompt, "prompt"
    if refusal:
        said, look = f"{refusal} {advice}".strip(), "prompt refusal"
    elif outlook:
        said, look = f"{_answer(outlook)} {advice}".strip(), "prompt advice outlook"
        if not (outlook.is_done or outlook.gave_up):
            bar = '{} <progress max="100" value="{}" aria-label="{}"></progress>'
            said = format_html(bar, said, outlook.percent_done, "How far the search has got")
    elif advice:
        said, look = advice, "prompt advice"
    return Status(_headline(match, seat), said, look, view.warning, _latest(match, log, absence))


def _latest(match: Match, log: list[LogLine], absence: Absence | None) -> str:
    if absence:
        replay = f"{reverse('replay', args=[match.pk])}?ply={absence.from_step}&autoplay"
        return format_html('{} <a href="{}">{}</a>', absence.summary, replay, "Play it back")
    return format_html("{}.", marked(log[0].message, player="bdi")) if log else ""


def count_of_moves(match: Match) -> Message:
    return Message("{count} move", "{count} moves", count=match.step)


def _headline(match: Match, seat: Seat | None) -> str:
    if not match.is_playing:
        return result_in_words(match, seat)
    if match.is_solo:
        return count_of_moves(match)
    mover = match.seat_to_move
    return "Your turn" if is_viewer(mover, seat) else f"{mover.name}'s turn"


def _answer(outlook: Search) -> str:
    if outlook.gave_up:
        return "The search broke off without an answer. You can ask again."
    if not outlook.is_done:
        return "Looking for a win…"
    won = outlook.found["won"]
    if won == outlook.found["step"]:
        return "Yes, this game can still be won."
    if won is None:
        return "No win was found from here, or from the deal. There may be one all the same."
    return f"No win was found from here. There was certainly one after move {won}."
