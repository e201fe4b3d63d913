from games.admin import matches

__all__ = ["matches"]
