"""Positions with a goal, played at the ordinary table."""
