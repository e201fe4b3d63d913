"""Keeps one core busy with the solver, at the low priority of the site's own searches."""

import os
import time
from itertools import count

from games.bots.klondike import solve
from games.rules import GAMES

LONGEST = 900  # seconds

if __name__ == "__main__":
    os.nice(19)
    print("ready", flush=True)
    rules, began = GAMES["double-klondike"], time.monotonic()
    for number in count(1):
        solve(rules.deal(rules.numbered_deal(number)))
        if time.monotonic() - began > LONGEST:
            break
