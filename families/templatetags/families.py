from django import template

from accounts import policy
from accounts.models import User
from families import queries

register = template.Library()


@register.inclusion_tag("families/to_play.html", takes_context=True)
def children_to_play(context: template.Context, user: User) -> dict[str, object]:
    """Draws the part of an adult's home page that has the children whom they know."""
    children = queries.children_known_to(user.pk)
    return {
        "children": policy.company_for(user, children) if children else [],
        "is_a_parent": any(child.parent_id == user.pk for child in children),
        "csrf_token": context["csrf_token"],
    }


register.filter("own_children", queries.children_of)
