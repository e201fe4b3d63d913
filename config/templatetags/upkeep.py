from typing import Any

from django import template

from accounts.models import User
from config.database import damage
from config.upkeep import health, weeks
from games.words import say

register = template.Library()

WEEKS_SHOWN = 8


@register.inclusion_tag("admin/upkeep.html")
def state_of_the_site(owner: User) -> dict[str, Any]:
    return {"lines": health.lines(owner), "weeks": weeks.latest(WEEKS_SHOWN)}


@register.simple_tag
def known_damage() -> str:
    return say(damage.known() or "")
