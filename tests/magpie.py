"""A tiny game that the site has never heard of, with piles, notation and an ending of its own.

Ten cards lie in a row. On your turn, stack a card on a higher one, take a pile to your nest, or
caw. A caw ends the game, and the fuller nest wins.
"""

from dataclasses import dataclass, replace

from games.rules import Message, Move, Outcome, Pile, Rules, View
from games.rules.about import About, Ending, Verb
from games.rules.contract import Choice, Option, replacing
from games.rules.moves import Notation
from games.rules.view import Purpose, Role

ROW = [f"t{number}" for number in range(1, 11)]
CAW = Move(verb="caw")


@dataclass(frozen=True)
class State:
    row: tuple
    hoard: tuple  # never seen
    nests: tuple = ((), ())
    turn: int = 0
    cawed: bool = False


class Magpie(Rules):
    key, name, version, seats, decks = "magpie", "Magpie", 1, 2, 1
    options = (
        Option(
            "row", "The row", (Choice("dealt", "As dealt", ""), Choice("back", "Backwards", ""))
        ),
    )
    state_type = State
    notation = Notation(sources=ROW, targets=[*ROW, "nest"], verbs=["caw"], examples="t10-nest")
    about = About(
        summary="Feather your nest.",
        how_to_play=("Take a pile to your nest, and caw when you are ahead.",),
        verbs=(Verb("caw", "Caw", "c", button=True),),
        deeds={
            "stacked": "{player} stacked the {card}",
            "stole": "{player} stole the {card}",
            "cawed": "{player} cawed",
        },
        endings={
            "cawed": Ending(won="The fuller nest wins.", unwon="A draw: the nests are alike.")
        },
    )

    def _deal(self, deck, options):
        row = deck[:10] if options["row"] == "dealt" else deck[9::-1]
        return State(tuple((card,) for card in row), deck[10:])

    def turn(self, state):
        return state.turn

    def outcome(self, state):
        sizes = [len(nest) for nest in state.nests]
        winner = None if sizes[0] == sizes[1] else sizes.index(max(sizes))
        return Outcome(winner, "cawed") if state.cawed else None

    def legal_moves(self, state):
        moves = [Move(source, target) for source in ROW for target in ("nest", *ROW)]
        return [] if state.cawed else [m for m in (*moves, CAW) if not self._refusal(state, m)]

    def _refusal(self, state, move):
        if move.verb:
            return ""
        source = state.row[ROW.index(move.source)]
        if not source or move.count > 1:
            return Message("Take one card from the row.")
        if move.target == "nest":
            return ""
        target = state.row[ROW.index(move.target)]
        is_higher = target and target[-1].rank > source[-1].rank
        return "" if is_higher else Message("The {card} needs a higher card.", card=source[-1])

    def _play(self, state, move):
        if move.verb:
            return replace(state, cawed=True)
        index, me = ROW.index(move.source), state.turn
        source = state.row[index]
        if move.target == "nest":
            nests = replacing(state.nests, me, state.nests[me] + source)
            return replace(state, row=replacing(state.row, index, ()), nests=nests, turn=1 - me)
        target = ROW.index(move.target)
        row = replacing(state.row, target, state.row[target] + source[-1:])
        return replace(state, row=replacing(row, index, source[:-1]), turn=1 - me)

    def describe(self, state, move):
        if move.verb:
            return self.tell("cawed")
        card = state.row[ROW.index(move.source)][-1]
        return self.tell("stole" if move.target == "nest" else "stacked", card=card)

    def view(self, state, seat):
        me, to_play = seat or 0, seat == state.turn and not state.cawed
        row = (
            Pile(
                name,
                cards,
                movable=int(to_play and bool(cards)),
                purpose=Purpose(Role.TABLEAU, name),
            )
            for name, cards in zip(ROW, state.row, strict=True)
        )
        piles = (
            Pile("hoard", hidden=len(state.hoard)),
            *row,
            Pile("nest", state.nests[me], purpose=Purpose(Role.OTHER, "Your nest", "n")),
            Pile("rival", state.nests[1 - me], purpose=Purpose(Role.OTHER, "Rival", theirs=True)),
        )
        return View(piles, {}, {}, offers=tuple(self.legal_moves(state)) if to_play else ())
