"""Fails if a template uses a class that no stylesheet has, as it does after a rename."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
UNSTYLED = {"remark", "unplayed", "field-"}  # Tests find two, and the last is given an ending.


def classes_in(template: Path) -> set[str]:
    lists = re.findall(r'class="([^"]*)"|_class %}(.*?){% endblock', template.read_text("utf-8"))
    return {name for each in lists for name in re.sub("{[{%].*?[%}]}", " ", "".join(each)).split()}


def main() -> None:
    sheets = "".join(sheet.read_text("utf-8") for sheet in ROOT.glob("static/css/*.css"))
    known = {*re.findall(r"\.([a-z][\w-]*)", sheets), *UNSTYLED}
    templates = (each for each in ROOT.glob("templates/**/*.html") if "admin" not in each.parts)
    faults = [f"{each}: {name}" for each in templates for name in sorted(classes_in(each) - known)]
    sys.exit("\n".join(["These classes have no style:", *faults]) if faults else 0)


if __name__ == "__main__":
    main()
