from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import receivers, words  # noqa: F401
        from games.rules import Message

        Message.as_html = words.shown
