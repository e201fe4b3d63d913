"""Numbered deals that the solver has won without taking back, for a site that has proved none.

Not every deal can be won, but each of these can. To prove them all again:

    uv run python -m tests.benchmarks.klondike winnable
"""

WINNABLE_DEALS = tuple(range(100_000, 100_300))
