from typing import Any

from django import template
from django.utils.translation import get_language

from accounts import languages

register = template.Library()


@register.simple_tag(takes_context=True)
def language_picker(context: template.Context) -> dict[str, Any] | None:
    """A page that is drawn without its request gets no picker, as it has no CSRF token."""
    request, offered = context.get("request"), languages.on_offer()
    if not (request and offered):
        return None
    return {
        "next": languages.page_to_return_to(request),
        "choices": [(code, name, code == get_language()) for code, name in offered],
    }
