from games.admin import matches, moderation, players

__all__ = ["matches", "moderation", "players"]
