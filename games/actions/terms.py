"""What a match is made from: a deal, and the terms on which it is played."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from accounts.models import User
from games.bots.catalogue import BOTS
from games.models import Event, Match
from games.rules import GAMES
from games.rules.cards import Cards


@dataclass(frozen=True)
class Deal:
    deck: Cards
    number: int | None = None
    salt: str = field(default_factory=lambda: secrets.token_hex(16))

    @staticmethod
    def shuffled(game: str) -> "Deal":
        cards = GAMES[game].cards
        return Deal(tuple(secrets.SystemRandom().sample(cards, len(cards))))

    @staticmethod
    def numbered(game: str, number: int) -> "Deal":
        return Deal(GAMES[game].numbered_deal(number), number)

    @staticmethod
    def winnable(game: str, player: User) -> "Deal":
        """One that the solver has won, and if possible one that is new to the player."""
        solver = BOTS[game].solver
        assert solver
        played = set(
            player.seats.filter(match__game=game).values_list("match__deal_number", flat=True)
        )
        new = [number for number in solver.winnable_deals if number not in played]
        return Deal.numbered(game, secrets.choice(new or solver.winnable_deals))


@dataclass(frozen=True)
class Terms:
    game: str
    kind: str
    options: Mapping[str, str] = field(default_factory=dict)
    seat: int | None = None  # the host's; None draws lots
    days_a_turn: int = 0
    public: bool = False
    rated: bool = False
    invited: User | None = None
    level: str = ""  # of the computer
    names: tuple[str, str] = ("", "")  # of two players on one device: the host, and the other
    coached: bool = False  # the host
    event: Event | None = None

    @staticmethod
    def of(match: Match) -> "Terms":
        return Terms(
            match.game,
            match.kind,
            match.options,
            days_a_turn=match.days_a_turn,
            public=match.public,
            rated=match.rated,
        )
