from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def site_name() -> str:
    """This is a tag because mail and some error pages are drawn without a request."""
    return str(settings.SITE_NAME)
