from django import template

from accounts.models import User
from puzzles.screens.progress import progress_of

register = template.Library()


@register.inclusion_tag("puzzles/progress.html")
def progress(user: User) -> dict[str, object]:
    return {"progress": progress_of(user)}
