"""Telling players: the inbox, mail and push."""
