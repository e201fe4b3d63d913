"""Klondike Rush's computer player."""

from games.bots.klondike_rush.players import LEVELS, choose_move, pause_before

__all__ = ["LEVELS", "choose_move", "pause_before"]
