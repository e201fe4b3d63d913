from django import template

from games.rush.screens.sides import sides_of

register = template.Library()
register.filter("sides", sides_of)
