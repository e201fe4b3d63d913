"""Klondike Rush at the table: its waiting room, its timer, and the computer's pace."""
