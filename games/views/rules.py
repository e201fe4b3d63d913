from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.requests import Request
from games.queries.felt import Felt
from games.rules import GAMES
from games.rules.examples import EXAMPLES
from games.views.common import step_asked_for


@require_safe
@vary_on_headers("HX-Request")
def rules(request: Request, game: str) -> HttpResponse:
    if game not in GAMES:
        raise Http404
    example = EXAMPLES[game]
    step = step_asked_for(request, len(example.steps))
    view, caption = example.after(step)
    context = {
        "rules": GAMES[game],
        "felt": Felt(game, view, "You", "Opponent"),
        "caption": caption,
        "step": step,
        "last": len(example.steps),
    }
    template = "games/rules/example.html" if request.htmx else f"games/rules/{game}.html"
    return render(request, template, context)
