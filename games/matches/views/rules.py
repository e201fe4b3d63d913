from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.requests import Request
from games.matches.screens import game_names
from games.matches.screens.felt import example_felt, stylesheet_of
from games.matches.views.common import step_asked_for
from games.rules import GAMES
from games.rules.examples import example_of


@require_safe
@vary_on_headers("HX-Request")
def rules(request: Request, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    context: dict[str, object] = {
        "rules": GAMES[game],
        "stylesheet": stylesheet_of(game),
        "names": game_names.other_names(GAMES[game]),
        "namesakes": game_names.namesakes(GAMES[game]),
        "other_games": game_names.other_games(GAMES[game]),
    }
    if example := example_of(game):
        step, last = step_asked_for(request, len(example.steps)), len(example.steps)
        view, caption = example.after(step)
        context |= {
            "felt": example_felt(GAMES[game], view),
            "caption": caption,
            "step": step,
            "last": last,
        }
        if request.htmx:
            return render(request, "games/rules/example.html", context)
    return render(request, [f"games/rules/{game}.html", "games/rules/plain.html"], context)
