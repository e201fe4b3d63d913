"""Profiles, leaderboards, blocks and holidays, and what becomes of an account's games."""
