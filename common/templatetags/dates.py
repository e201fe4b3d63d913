from django import template

from common import dates

register = template.Library()

register.filter(dates.ago)
register.filter(dates.brief_moment)
register.filter(dates.day)
register.filter(dates.day_and_year)
register.filter(dates.moment)
register.filter(dates.moment_and_year)
register.filter(dates.month_and_year)
