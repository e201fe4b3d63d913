"""Deals by difficulty. The site comes with some, and finds more before a player runs out."""

import secrets
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode

from django.db.models import Max
from django.utils import timezone

from accounts.models import User
from games import child
from games.bots.catalogue import BOTS
from games.matches.actions.terms import Deal
from games.models import Shelf
from games.rules import GAMES

IN_RESERVE = 10  # deals that a player has yet to see
NUMBERS = range(1_000_000, 1_000_000_000)  # clear of those that the site comes with


def deal(game: str, options: Mapping[str, str], difficulty: str, player: User) -> Deal:
    """Picks a deal that is new to the player or, at worst, the one that they had longest ago."""
    grader = BOTS[game].grader
    assert grader
    variant = {key: GAMES[game].house_rules(options)[key] for key in grader.options}
    shelf, _ = Shelf.objects.get_or_create(
        game=game, variant=urlencode(variant), difficulty=difficulty
    )
    numbers = [*grader.ready[*variant.values(), difficulty], *shelf.numbers]
    own = player.seats.filter(match__game=game, match__deal_number__isnull=False).order_by()
    dealt = dict(own.values_list("match__deal_number").annotate(Max("match__created_at")))
    new = [number for number in numbers if number not in dealt]
    if len(new) <= IN_RESERVE:
        wanted = len(shelf.numbers) + IN_RESERVE + 1 - len(new)
        this = Shelf.objects.filter(pk=shelf.pk)
        this.filter(wanted__lt=wanted).update(wanted=wanted)
        this.filter(due_at=None).update(due_at=timezone.now())
    number = secrets.choice(new) if new else min(numbers, key=dealt.__getitem__)
    return Deal(GAMES[game].numbered_deal(number), number, difficulty=difficulty)


def stock(shelf: Shelf) -> None:
    """Try one more deal."""
    rules, grader = GAMES[shelf.game], BOTS[shelf.game].grader
    assert grader
    number, this = secrets.choice(NUMBERS), Shelf.objects.filter(pk=shelf.pk)
    state = rules.deal(rules.numbered_deal(number), dict(parse_qsl(shelf.variant)))
    if child.run(child.SPARE, grader.has_grade, state, shelf.difficulty):
        shelf.numbers.append(number)
    this.update(numbers=shelf.numbers, due_at=timezone.now(), failures=0)
    this.filter(wanted__lte=len(shelf.numbers)).update(due_at=None)
