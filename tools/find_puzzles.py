"""Write puzzles/ready.json again: the puzzles that a new site has at once.

uv run python -m tools.find_puzzles
"""

import json
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, count
from pathlib import Path
from typing import Any

from puzzles import finding

A_LEVEL = 4  # for each game


def of(game: str) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = []
    have, seeds = Counter[object](), count(1)
    while len(rows) < A_LEVEL * finding.TOP_LEVEL:
        for row in finding.from_a_new_game(game, next(seeds)):
            # No one kind of goal fills a level.
            kinds = row["level"], row["kind"]
            if have[row["level"]] < A_LEVEL and have[kinds] < A_LEVEL - 1:
                have.update([row["level"], kinds])
                rows.append(row)
    return sorted(rows, key=lambda row: row["level"])


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        lines = [json.dumps(row) for row in chain(*pool.map(of, finding.GAMES_WITH_PUZZLES))]
    path = Path(finding.__file__).with_name("ready.json")
    path.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")
