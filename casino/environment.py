"""Reads the environment for the settings. A bad value is refused in one line that names it."""

import os
import secrets
import tempfile
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

LEAST_KEY_LENGTH = 50


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def choice(name: str, choices: tuple[str, ...], default: str) -> str:
    value = text(name).lower() or default
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def switch(name: str) -> bool:
    on, off = ("1", "true", "yes", "on"), ("0", "false", "no", "off")
    return choice(name, on + off, "0") in on


def port() -> int:
    """Hosting platforms say in PORT where they will send requests."""
    value = text("PORT") or "8000"
    if not (value.isascii() and value.isdigit() and len(value) <= 5 and int(value) <= 65535):
        raise ImproperlyConfigured(f"PORT must be a number from 0 to 65535, not {value[:40]!r}.")
    return int(value)


def data_folder() -> Path:
    """Makes CRAPS_HOME if need be, and proves that it can be written to."""
    home = Path(text("CRAPS_HOME") or user_data_path("craps", appauthor=False))
    home = home.expanduser().absolute()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Can't write to the data folder {home} ({error.strerror}). "
            "Set CRAPS_HOME to a folder that you can write to."
        ) from None
    return home


def secret_key(home: Path) -> str:
    if given := text("CRAPS_SECRET_KEY"):
        if len(given) < LEAST_KEY_LENGTH:
            raise ImproperlyConfigured(
                f"CRAPS_SECRET_KEY must have at least {LEAST_KEY_LENGTH} characters, and has "
                f"{len(given)}. Leave it unset to have one made."
            )
        return given
    path = home / "secret_key"
    try:
        if not path.exists() or not path.read_text().strip():
            # Written aside and renamed, so that nobody reads half a key.
            with tempfile.NamedTemporaryFile("w", dir=home, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
            Path(draft.name).replace(path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Can't use {path} ({error.strerror}).") from None


def sqlite_database(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that began as a reader fails at once when it meets another writer.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # FULL, and on macOS fullfsync: a bet that was answered survives a power cut.
            # secure_delete: a name that was erased doesn't linger in the file's free space.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON; "
            "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def database(sqlite_path: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
        return sqlite_database(sqlite_path)
    try:
        is_postgres = url.startswith(("postgres://", "postgresql://"))
        config: dict[str, Any] = environ.Env.db_url_config(url) if is_postgres else {}
    except ValueError:
        config = {}
    if not config.get("NAME"):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/NAME. "
            "Leave it unset for SQLite."
        )
    _require("psycopg_pool", extra="postgres", wanted_by="DATABASE_URL")
    pool = {"min_size": 2, "max_size": 20, "timeout": 10}
    config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {}), "pool": pool}
    config["CONN_HEALTH_CHECKS"] = True
    return config


def channel_layer() -> dict[str, Any]:
    url = text("REDIS_URL")
    if not url:
        return {"BACKEND": "casino.internals.layer.OneProcessLayer"}
    if not url.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://HOST:6379.")
    _require("channels_redis", extra="redis", wanted_by="REDIS_URL")
    return {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [url]}}


def public_url() -> str:
    """The address that players type, as scheme://host[:port], or "" when none is set."""
    value = text("CRAPS_PUBLIC_URL").lower().rstrip("/")
    if not value:
        return ""
    try:
        url = urlsplit(value)
        sound = url.scheme in ("http", "https") and url.hostname and url.port != 0
        if sound and not url.username and value == f"{url.scheme}://{url.netloc}":
            return value.removesuffix(":443" if url.scheme == "https" else ":80")
    except ValueError:
        pass
    raise ImproperlyConfigured(
        "CRAPS_PUBLIC_URL must look like https://craps.example.org, with no path."
    )


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    names = text("CRAPS_TRUSTED_PROXIES").replace(",", " ").replace(";", " ").split()
    try:
        return [ip_network(name, strict=False) for name in names]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"CRAPS_TRUSTED_PROXIES must list addresses such as 127.0.0.1 or 10.0.0.0/8: {error}."
        ) from None


def _require(module: str, *, extra: str, wanted_by: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(
            f'{wanted_by} needs the {extra} extra: run pip install ".[{extra}]" in the checkout.'
        )
