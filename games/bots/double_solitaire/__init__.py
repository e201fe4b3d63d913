"""Double Solitaire's computer players, coach and review. Only the review is given a state."""

from games.bots.double_solitaire.coach import hint, missed_play
from games.bots.double_solitaire.players import LEVELS, choose_move
from games.bots.double_solitaire.playouts import winning_chance

__all__ = ["LEVELS", "choose_move", "hint", "missed_play", "winning_chance"]
