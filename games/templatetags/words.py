"""For a `Message` that goes through another filter, or into plain text, and would stay English."""

from django import template

from games import words

register = template.Library()
register.filter(words.say)
