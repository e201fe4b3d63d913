"""Numbered deals that the solver has won without taking back, for a site that has proved none.

`python -m tests.benchmarks.klondike winnable` proves them all again.
"""

_UNPROVED = {100_015, 100_082, 100_229, 100_250}

WINNABLE_DEALS = tuple(number for number in range(100_000, 100_300) if number not in _UNPROVED)
