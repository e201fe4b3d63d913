from statistics import NormalDist


def share(wins, games):
    """A win rate with its 95% Wilson interval: "62.0% (59.0–65.0)"."""
    z, p = NormalDist().inv_cdf(0.975), wins / games
    centre = (p + z * z / (2 * games)) / (1 + z * z / games)
    half = z * (p * (1 - p) / games + z * z / (4 * games**2)) ** 0.5 / (1 + z * z / games)
    return f"{p:.1%} ({100 * (centre - half):.1f}–{100 * (centre + half):.1f})"
