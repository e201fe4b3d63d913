from django import template

from games import words

register = template.Library()


@register.simple_tag
def court_letters() -> str:
    """The classes that have the deck show the language's own letters."""
    own = (f"jack-{words.letter(11)}", f"queen-{words.letter(12)}")
    return " ".join(each for each in own if each not in ("jack-J", "queen-Q"))
