import os
import stat
from ipaddress import ip_network

import pytest
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from casino import environment


def test_debug_is_off_unless_asked_for(casino):
    assert casino.python("from django.conf import settings; print(settings.DEBUG)") == "False"


def test_the_secret_key_is_made_once_and_differs_between_casinos(tmp_path):
    key = environment.secret_key(tmp_path)
    assert len(key) >= 50
    assert environment.secret_key(tmp_path) == key != settings.SECRET_KEY
    if os.name == "posix":
        assert stat.S_IMODE((tmp_path / "secret_key").stat().st_mode) == 0o600


def test_an_emptied_secret_key_is_made_again(tmp_path):
    (tmp_path / "secret_key").write_text("\n")
    assert len(environment.secret_key(tmp_path)) >= 50


def test_sqlite_keeps_an_answered_bet_through_a_power_cut(casino):
    pragmas = casino.python(
        "from django.db import connection; run = connection.cursor().execute\n"
        "print(*run('PRAGMA journal_mode').fetchone(), *run('PRAGMA synchronous').fetchone())"
    )
    assert pragmas == "wal 2"


@pytest.mark.parametrize(
    "typed",
    ["https://craps.example.org", " HTTPS://Craps.Example.org/ ", "https://craps.example.org:443"],
)
def test_a_public_url_reads_the_same_however_it_is_typed(monkeypatch, typed):
    monkeypatch.setenv("CRAPS_PUBLIC_URL", typed)
    assert environment.public_url() == "https://craps.example.org"


@pytest.mark.parametrize("typed", ["127.0.0.1,::1", "127.0.0.1; ::1", " 127.0.0.1  ::1 ,"])
def test_proxies_may_be_separated_in_any_usual_way(monkeypatch, typed):
    monkeypatch.setenv("CRAPS_TRUSTED_PROXIES", typed)
    assert environment.trusted_proxies() == [ip_network("127.0.0.1"), ip_network("::1")]


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("CRAPS_PUBLIC_URL", "craps.example.org", environment.public_url),
        ("CRAPS_PUBLIC_URL", "https://example.org/craps", environment.public_url),
        ("CRAPS_PUBLIC_URL", "https://example.org:port", environment.public_url),
        ("CRAPS_TRUSTED_PROXIES", "nginx", environment.trusted_proxies),
        ("CRAPS_SECRET_KEY", "k" * 49, lambda: environment.secret_key(settings.CRAPS_HOME)),
        ("CRAPS_DEBUG", "maybe", lambda: environment.switch("CRAPS_DEBUG")),
        ("REDIS_URL", "localhost:6379", environment.channel_layer),
        ("DATABASE_URL", "mysql://me:hunter2@db/craps", lambda: environment.database(None)),
        ("DATABASE_URL", "postgres://me:hunter2@db:x/craps", lambda: environment.database(None)),
        ("DATABASE_URL", "postgres://me:hunter2@db", lambda: environment.database(None)),
    ],
)
def test_a_bad_value_is_named_without_its_password(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        read()
    assert "hunter2" not in str(refusal.value)


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "redis://127.0.0.1:1")
    monkeypatch.setattr(environment, "find_spec", lambda module: None)
    with pytest.raises(ImproperlyConfigured, match=r"pip install \"\.\[redis\]\""):
        environment.channel_layer()
