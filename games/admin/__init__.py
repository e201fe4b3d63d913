from games.admin import clubs, matches, moderation, players

__all__ = ["clubs", "matches", "moderation", "players"]
