"""One account of a match for both seats: its chances, and the moments at which they moved."""

from dataclasses import dataclass

from games.bots import moments, review
from games.bots.moments import Moment
from games.bots.review import Findings

MOST_CHOICES, MOST_LUCK = 3, 2  # the first for each seat


@dataclass(frozen=True)
class Story:
    chances: dict[int, int]  # the first seat's in per cent, by step, in order
    moments: list[Moment]  # in the order of play

    def chance_at(self, step: int, seat: int) -> float | None:
        """Reads the chart's line between the two points that lie round this step."""
        before = max((each for each in self.chances if each <= step), default=None)
        after = min((each for each in self.chances if each >= step), default=None)
        if before is None or after is None:
            return None
        rise = self.chances[after] - self.chances[before]
        chance = self.chances[before] + rise * (step - before) / max(after - before, 1)
        return 100 - chance if seat else chance

    def cost_to(self, seat: int) -> int:
        """Adds up the points of chance that this player's choices clearly gave away."""
        own = (m for m in self.moments if m["seat"] == seat and m["kind"] != "luck")
        return sum(moments.size(moment) for moment in own if moment["is_clear"])


def story_of(found: Findings) -> Story:
    """A moment was weighed with more care than the chart, so its figures go into the chart."""
    points: dict[int, int] = {}
    kept: list[Moment] = []
    for moment in sorted(_worth_telling(review.so_far(found)), key=lambda m: -m["step"]):
        step, seat = moment["step"], moment["seat"]
        if moment["kind"] == "luck" and step + 1 in points:
            # What the next player could have had is the truth about this card. The rest is theirs.
            moment = moment | {"did": _for_seat(points[step + 1], seat)}
            if moments.size(moment) < 2 * moments.WORTH_TELLING:
                continue
        elif step + 1 in points and _is_within_noise(moment, _for_seat(points[step + 1], seat)):
            moment = moment | {"did": _for_seat(points[step + 1], seat)}
        if moment["is_clear"]:
            points.setdefault(step + 1, _for_seat(moment["did"], seat))
            points[step] = _for_seat(moment["could"], seat)
        kept.insert(0, moment)
    rough = dict(zip(found.get("steps", []), found.get("chances", []), strict=False))
    return Story(dict(sorted((rough | points).items())), kept)


def _is_within_noise(moment: Moment, chance: int) -> bool:
    """Two moments in a row weigh one position twice, unless a card turned up between them."""
    return abs(chance - moment["did"]) < moments.size(moment) / 2


def _worth_telling(found: list[Moment]) -> list[Moment]:
    """A move that was a mistake is not told as luck too."""
    ranked = sorted(found, key=lambda m: (m["kind"] == "turning", moments.size(m)), reverse=True)
    choices = [moment for moment in ranked if moment["kind"] != "luck"]
    told = [m for seat in (0, 1) for m in [c for c in choices if c["seat"] == seat][:MOST_CHOICES]]
    chosen = {moment["step"] for moment in choices}
    return told + [m for m in ranked if m["kind"] == "luck" and m["step"] not in chosen][:MOST_LUCK]


def _for_seat(chance: int, seat: int) -> int:
    return 100 - chance if seat else chance
