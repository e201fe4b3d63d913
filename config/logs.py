import logging
import re

# Addresses that are themselves the permission to do something.
_SECRET_PATHS = re.compile(r"(/(?:invitations|unsubscribe|confirm-email|reset/key|join)/)[^\s'\"]+")


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_PATHS.sub(r"\1[secret]", super().format(record))
