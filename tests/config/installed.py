"""Checks an installed copy from an unrelated folder: `python -m tests.config.installed VENV`."""

import os
import re
import sys
import tempfile
from pathlib import Path

import httpx

from tests.servers import Server


def files_in(folder):
    return {
        path: path.stat().st_mtime
        for path in folder.rglob("*")
        if path.is_file() and path.suffix != ".pyc"
    }


def play_a_move(browser):
    def submit(path, **fields):
        fields["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        return browser.post(path, data=fields).raise_for_status()

    browser.get("/accounts/signup/")
    submit("/accounts/signup/", username="Ann", password1="a long password")
    table = submit("/matches/new/", game="double-klondike").url.path
    page = submit(f"{table}move/", move="draw", ply=0).text
    assert 'data-ply="1"' in page
    return page


def check(venv):
    before = files_in(venv)
    with tempfile.TemporaryDirectory() as elsewhere:
        os.chdir(elsewhere)
        server = Server(
            command=[venv / "bin" / "double-solitaire"], SOLITAIRE_DATA_DIR="data", PYTHONPATH=""
        )
        browser = httpx.Client(
            base_url=server.url, follow_redirects=True, trust_env=False, timeout=120
        )
        with server, browser:
            assets = set(re.findall(r'(?:href|src)="(/static/[^"#]+)', play_a_move(browser)))
            assert {Path(asset).suffix for asset in assets} >= {".css", ".js", ".svg"}
            for asset in assets:
                browser.get(asset).raise_for_status()
            in_german = browser.get("/", headers={"Accept-Language": "de"}).text
            assert "Datenschutz" in in_german
        assert not server.bugs, server.bugs
    assert files_in(venv) == before, "Something was written inside the installed package."
    print(f"The installed site serves {len(assets)} static files and plays a move.")


if __name__ == "__main__":
    check(Path(sys.argv[1]).resolve())
