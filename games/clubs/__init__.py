"""Clubs, and their seasons."""
