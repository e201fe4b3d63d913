"""Reads and checks what the owner may set. A bad value stops start-up with one clear line."""

import os
import secrets
import tempfile
import warnings
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import environ
import platformdirs

T = TypeVar("T")


class BadSetting(Exception):
    """Not ImproperlyConfigured, which Django's command line swallows and reports as a traceback."""


def setting(name: str, parse: Callable[[str], T], expected: str, default: str = "") -> T:
    try:
        return parse(os.environ.get(name, "").strip() or default)
    except (ValueError, LookupError, environ.ImproperlyConfigured):
        # The value itself stays out of the message: it may hold a password.
        raise BadSetting(f"{name} must be {expected}.") from None


def switch(text: str) -> bool:
    on, off = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
    return (dict.fromkeys(on, True) | dict.fromkeys(off, False))[text.lower()]


def words(text: str) -> list[str]:
    return text.replace(",", " ").lower().split()


def networks(text: str) -> list[str]:
    return [str(ip_network(word, strict=False)) for word in words(text)]


def site_url(text: str) -> str:
    url = urlsplit(text.lower())
    valid = url.scheme in ("http", "https") and url.hostname and url.port != 0
    if text and not (valid and url.path in ("", "/") and not url.query and not url.username):
        raise ValueError(text)
    # Browsers leave the usual port out of the Origin that this is compared with.
    host = url.netloc.removesuffix(":443" if url.scheme == "https" else ":80")
    return f"{url.scheme}://{host}" if text else ""


def redis_url(text: str) -> str:
    url = urlsplit(text)
    if text and (url.scheme not in ("redis", "rediss", "unix") or url.port == 0):
        raise ValueError(text)
    return text


def mail_server(text: str) -> dict[str, Any]:
    server: dict[str, Any] = environ.Env.email_url_config(text)
    if text.startswith("smtp") and not server["EMAIL_HOST"]:
        raise ValueError(text)
    return server


def database(text: str) -> dict[str, Any]:
    with warnings.catch_warnings(action="ignore"):
        config: dict[str, Any] = environ.Env.db_url_config(text)
    if config["NAME"] in ("", ":memory:"):
        raise ValueError(text)
    return tuned(config)


def tuned(database: dict[str, Any]) -> dict[str, Any]:
    options = {
        "django.db.backends.sqlite3": {
            # Writers queue for the lock up front, which is also what locks a match.
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
        "django.db.backends.postgresql": {
            # The pool's attempts to reconnect grow ever further apart, so it starts afresh often.
            "pool": {"min_size": 2, "max_size": 16, "timeout": 5, "reconnect_timeout": 5},
            "connect_timeout": 5,
            "options": "-c lock_timeout=5s",
        },
    }[database["ENGINE"]]
    reuse = {"CONN_HEALTH_CHECKS": True} if "pool" in options else {"CONN_MAX_AGE": None}
    return reuse | database | {"OPTIONS": options | database.get("OPTIONS", {})}


def data_folder() -> Path:
    chosen = os.environ.get("SOLITAIRE_DATA_DIR", "").strip()
    folder = Path(chosen or platformdirs.user_data_dir("double-solitaire", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting(f"SOLITAIRE_DATA_DIR: cannot use {folder}: {error.strerror}.") from None
    return folder


def secret_key(folder: Path) -> str:
    """The site's key, made on first use and readable by its owner alone."""
    path = folder / "secret-key"
    try:
        if not path.exists():
            # Linked into place whole, so that processes starting together agree on one key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.link(draft.name, path)
        key = path.read_text().strip()
    except OSError as error:
        raise BadSetting(f"SOLITAIRE_DATA_DIR: cannot use {path}: {error.strerror}.") from None
    if not key:
        raise BadSetting(f"{path} is empty. Restore it, or delete it to have a new key made.")
    return key
