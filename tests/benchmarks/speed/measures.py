"""Taking turns, and lines of the table."""

from statistics import median, quantiles

RUNS = 5


def side_by_side(measure, baseline, runs=RUNS):
    """Interleaved, so that both meet the same noise."""
    measure(), baseline()  # to warm up
    return [(measure(), baseline()) for _ in range(runs)]


def line(name, runs, form="{:.1f} ms", scale=1000):
    figure, against = (form.format(scale * median(side)) for side in zip(*runs, strict=True))
    ratios = [a / b for a, b in runs if b]
    return name, figure, against, f"{median(ratios):.2f}×" if ratios else ""


def compare(name, measure, baseline):
    """Each returns seconds."""
    return line(name, side_by_side(measure, baseline))


def p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]
