from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

# Importing each of these connects its receivers, or adds its words for notices.
HOOKS = (
    *("matches.receivers", "notifications.receivers", "players.receivers", "sockets.receivers"),
    *("deals.receivers", "clubs.receivers", "moderation.receivers", "rush.receivers"),
    *("deals.notices", "clubs.notices", "moderation.notices"),
)


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def ready(self) -> None:
        for module in HOOKS:
            import_module(f"games.{module}")

        from games import words
        from games.rules import Message

        Message.as_html = words.shown
