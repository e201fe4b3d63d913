"""Why one move was better than another, from what each leads to among the cards that were seen.

Both are played on as the hints would, up to the first unseen card. The reason is what happens in
one line and not in the other, so that the cards always bear it out.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from games.bots import outlook
from games.bots.hint import Hint
from games.bots.line import Line
from games.rules import Card, Message, Move, Rules, View
from games.rules.messages import wording

SOON = 10  # moves
LONGEST, LONGEST_ALONE = 60, 20  # Only a game for two is likely to be decided within sight.

# The weightiest first. Each has a sentence for when it comes first, and one for when it follows.
SAYINGS: dict[str, tuple[str, ...]] = {
    "wins": (wording("That wins the game."),),
    "turns_up": (
        wording("That turns up the card under the {card}."),
        wording("It also turns up the card under the {card}."),
    ),
    "houses": (
        wording("That opens a space for the {card}."),
        wording("It also opens a space for the {card}."),
    ),
    "frees": (
        wording("That frees the {card} for a foundation."),
        wording("It also frees the {card} for a foundation."),
    ),
    "plays": (
        wording("That gets the {card} into play."),
        wording("It also gets the {card} into play."),
    ),
    "opens": (wording("That makes a space."), wording("It also makes a space.")),
    # These, like a win, are only ever said alone.
    "wins_later": (wording("If both players go on as the hints would, only that move wins."),),
    "sees": (wording("That shows you the card under the {card} before you decide."),),
    "scores": (wording("That scores a point."),),
    "keeps_space": (wording("That keeps a space open."),),
    "holds": (wording("That keeps the {card} off the foundations for now."),),
    "in_time": (wording("The move made covers the {card}."),),
    "keeps": (wording("That keeps the {card} free to build on."),),
}
THREATS = {
    "they_win": wording("After the move made, your opponent can go on to win."),
    "they_play": wording("After the move made, your opponent can play their {card}."),
}
_NO_ONE_CARD = Message("Both moves can lead to much the same at first. The gain shows only later.")


class Why(NamedTuple):
    line: tuple[Move, ...]  # the better move, and as many more as the reason needs
    reasons: tuple[Message, ...]


class _Fact(NamedTuple):
    kind: str
    card: Card | None = None


_WINS = _Fact("wins")


def why_better(
    rules: Rules[Any],
    state: Any,
    made: Move,
    better: Move,
    hint: Callable[[View], Hint | None] | None,
    known: outlook.Outlook | None,
    own_words: Mapping[str, tuple[str, ...]],
) -> Why:
    """Where the solver has a win that is `known`, the better line keeps to it."""
    good = _sequel(Line(rules, state, (better,)), hint, known)
    bad = _sequel(Line(rules, state, (made,)), hint, None)
    # The better move may still be there to make, after the move made.
    also = [_sequel(late, hint, None)] if (late := _after(bad, 1, good, 0, 1)) else []
    gains = {
        fact: at
        for fact, at in _only_in(good, bad, *also)
        if fact.kind in SAYINGS and _follows_from_the_first(good, at)
    }
    threats = [fact for fact, _ in _only_in(bad, good) if fact.kind in THREATS]
    if _WINS in gains:
        gains, threats = {_WINS: gains[_WINS]}, []
    if not _lets_them_move(good):  # so nothing shows that the threat is met
        threats = []
    if not (gains or threats):
        gains = dict(islice(_lesser_gains(good, bad, is_still_open=bool(also)), 1))
    threat = sorted(threats, key=lambda fact: fact.kind != "they_win")[:1]
    picked = sorted(_weightiest(gains)[: 2 - len(threat)], key=gains.__getitem__)
    sayings = {**SAYINGS, **own_words}
    reasons = [Message(sayings[fact.kind][n], card=fact.card) for n, fact in enumerate(picked)]
    reasons += [Message(THREATS[fact.kind], card=fact.card) for fact in threat]
    shown = max([gains[fact] for fact in picked], default=0) + 1
    return Why(good.moves[:shown], tuple(reasons or [_NO_ONE_CARD]))


def _only_in(line: Line, *others: Line) -> list[tuple[_Fact, int]]:
    """A fact must come soon in the one line, or the others might only be slower."""
    theirs = {fact for other in others for fact, _ in _facts(other)}
    theirs |= {_Fact("houses", fact.card) for fact in theirs if fact.kind == "plays"}
    firsts = dict(reversed([*_facts(line)]))
    return [(fact, at) for fact, at in reversed(firsts.items()) if at < SOON and fact not in theirs]


def _follows_from_the_first(line: Line, at: int) -> bool:
    """Says whether this move needs the line's first, and no play by the opponent."""
    if any(line.mover(n) != line.mover(0) and not line.moves[n].verb for n in range(at)):
        return False
    return not (at and _after(line, 0, line, 1, at + 1))


def _after(line: Line, step: int, other: Line, first: int, end: int) -> Line | None:
    """Goes on from this step of a line with some moves of another, if they move the same cards."""
    rules, made = line.rules, Line(line.rules, line.start, line.moves[:step])
    for n in range(first, end):
        state, move = made.states[-1], other.moves[n]
        if rules.turn(state) != other.mover(n) or move not in rules.legal_moves(state):
            return None
        if rules.describe(state, move).card != rules.describe(other.states[n], move).card:
            return None
        made = made.then(move)
    return made


def _lets_them_move(line: Line) -> bool:
    return any(move.verb and line.mover(at) != line.mover(0) for at, move in enumerate(line.moves))


def _sequel(
    line: Line, hint: Callable[[View], Hint | None] | None, known: outlook.Outlook | None
) -> Line:
    most = LONGEST_ALONE if line.rules.seats == 1 else LONGEST
    while len(line.moves) < most and not line.reveals(len(line.moves) - 1):
        end = len(line.moves)
        move = outlook.next_move(known, line.rules, line.states[end]) if known else None
        if not move and hint and (advice := hint(line.view(end, line.mover(end)))):
            move = advice.move
        if not move:
            break
        line = line.then(move)
    return line


def _facts(line: Line) -> Iterator[tuple[_Fact, int]]:
    """Yields what the line does for the player who begins it, each with the move that does it."""
    seat = line.mover(0)
    spaces = _spaces(line.view(0, seat))
    for at, move in enumerate(line.moves):
        before, after = line.view(at, seat), line.view(at + 1, seat)
        card = line.rules.describe(line.states[at], move).card
        is_own = line.mover(at) == seat
        if (outcome := line.rules.outcome(line.states[at + 1])) and outcome.winner is not None:
            yield _Fact("wins" if outcome.winner == seat else "they_win"), at
        if move.verb or move.card:
            continue
        if not is_own:
            scores = move.target == "f" and line.rules.points(line.start)
            if scores or move.source in ("h", "w"):
                yield _Fact("they_play", card), at
            continue
        if _face_down(after) < _face_down(before):
            yield _Fact("turns_up", card), at
        if _spaces(after) < _spaces(before) > spaces:
            yield _Fact("houses", card), at
        if _spaces(after) > max(_spaces(before), spaces):
            yield _Fact("opens"), at
        if move.source in ("h", "w"):
            yield _Fact("plays", card), at
        elif move.target == "f":
            # The first move's own card goes without saying, but cancels it in the other line.
            yield _Fact("frees", card), at or SOON


def _lesser_gains(good: Line, bad: Line, *, is_still_open: bool) -> Iterator[tuple[_Fact, int]]:
    """A move may be better in the long run, for what it leaves alone, or for being in time."""
    gained, missed = dict(_facts(good)), dict(_facts(bad))
    if _WINS in gained and _Fact("they_win") in missed:
        yield _Fact("wins_later"), gained[_WINS]
    seat, better = good.mover(0), good.moves[0]
    start, kept, spent = good.view(0, seat), good.view(1, seat), bad.view(1, seat)
    if _face_down(kept) < _face_down(start) == _face_down(spent):
        yield _Fact("sees", start.pile(better.source).cards[-better.count]), 0
    if _spaces(spent) < _spaces(start) <= _spaces(kept):
        yield _Fact("keeps_space"), 0
    if better.target == "f" and better.source == bad.moves[0].target:
        yield _Fact("in_time", start.pile(better.source).cards[-1]), 0
    scores = better.target == "f" and good.rules.points(good.start)
    if scores and not is_still_open and bad.moves[0].target != "f":
        yield _Fact("scores"), 0
    for fact, at in missed.items():
        if fact.kind == "frees" and at <= SOON and not _founds_soon(good, fact.card):
            yield _Fact("holds", fact.card), 0
    # A shared pile is as free for the opponent, and a card's twin is as good to build on.
    kinds = {(card.rank, card.red) for card in _tops(spent)}
    for card in sorted(_tops(start) & _tops(kept)) if good.rules.seats == 1 else ():
        if (card.rank, card.red) not in kinds:
            yield _Fact("keeps", card), 0


def _founds_soon(line: Line, card: Card | None) -> bool:
    early = zip(line.states, line.moves[: SOON + 1], strict=False)
    return any(m.target == "f" and line.rules.describe(s, m).card == card for s, m in early)


def _weightiest(differences: dict[_Fact, int]) -> list[_Fact]:
    """Picks two facts of different kinds, which don't say the same thing twice."""
    order, picked = list(SAYINGS), list[_Fact]()
    for fact in sorted(differences, key=lambda f: (order.index(f.kind), differences[f])):
        if not any(_overlap(fact, other) for other in picked):
            picked.append(fact)
    return picked[:2]


def _overlap(one: _Fact, other: _Fact) -> bool:
    is_one_card = one.card is not None and one.card == other.card
    return is_one_card or one.kind == other.kind or {one.kind, other.kind} == {"houses", "opens"}


def _spaces(view: View) -> int:
    return sum(not pile.size for pile in view.tableau if not pile.theirs)


def _face_down(view: View) -> int:
    return sum(pile.hidden for pile in view.tableau if not pile.theirs)


def _tops(view: View) -> set[Card]:
    return {pile.cards[-1] for pile in view.tableau if pile.cards and not pile.theirs}
