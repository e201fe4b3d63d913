"""A class that is renamed in a stylesheet, and not in a template, breaks no other test."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
UNSTYLED = {"remark", "unplayed", "field-"}  # tests find these, and the last is given an ending


def classes_in(template):
    lists = re.findall(r'class="([^"]*)"|_class %}(.*?){% endblock', template.read_text())
    return {name for each in lists for name in re.sub("{[{%].*?[%}]}", " ", "".join(each)).split()}


def test_every_class_in_the_sites_templates_has_a_style():
    sheets = "".join(sheet.read_text() for sheet in ROOT.glob("static/css/*.css"))
    templates = [each for each in ROOT.glob("templates/**/*.html") if "admin" not in each.parts]
    used = set().union(*map(classes_in, templates))
    assert used - set(re.findall(r"\.([a-z][\w-]*)", sheets)) == UNSTYLED
