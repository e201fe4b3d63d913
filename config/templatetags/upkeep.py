from typing import Any

from django import template

from config.upkeep import health
from games.queries import weeks

register = template.Library()

WEEKS_SHOWN = 8


@register.inclusion_tag("admin/upkeep.html")
def state_of_the_site() -> dict[str, Any]:
    return {"lines": health.lines(), "weeks": weeks.latest(WEEKS_SHOWN)}
