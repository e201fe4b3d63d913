"""Numbered deals that the solver has won without taking back, for a site that has proved none.

Not every deal can be won, but each of these can. To prove them all again:

    uv run python -m tests.benchmarks.klondike winnable --game klondike
"""

_NOT_WON = {
    4, 11, 23, 35, 37, 45, 47, 53, 55, 58, 60, 66, 71, 76, 85, 90, 92, 96, 102, 115, 116, 118, 122,
    130, 131, 137, 152, 154, 157, 161, 165, 170, 182, 187, 197, 203, 206, 210, 211, 217, 219, 222,
    224, 225, 230, 234, 236, 237, 239, 248, 252, 269, 271, 273, 283, 290, 292, 296, 297, 300, 301,
    304, 312, 313, 314, 317, 320, 321, 322, 323, 326, 334, 338,
}  # fmt: skip

WINNABLE_DEALS = {
    "double-klondike": tuple(range(100_000, 100_300)),
    "klondike": tuple(100_000 + n for n in range(340) if n not in _NOT_WON),
}
