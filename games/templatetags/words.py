from collections.abc import Hashable

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games import words

register = template.Library()


@register.simple_tag
@words.cached_by_language(64)
def court_letters() -> str:
    """Gives the classes that have the deck show the language's own letters."""
    own = (f"jack-{words.letter(11)}", f"queen-{words.letter(12)}")
    return " ".join(each for each in own if each not in ("jack-J", "queen-Q"))


@register.simple_tag
@words.cached_by_language(256)
def include_once(name: str, **given: Hashable) -> SafeString:
    """Caches a template that depends on nothing but the language and what it is given."""
    return render_to_string(name, given)
