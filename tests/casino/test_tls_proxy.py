"""The set-up of docs/operating.md, run as written but for its name, ports and certificate."""

import re

import pytest

from tests.support.caddy import make_certificate
from tests.support.guest import Guest
from tests.support.needs import needs
from tests.support.server import ROOT, Server
from tests.support.services import Service

MANUAL = (ROOT / "docs/operating.md").read_text(encoding="utf-8")


class Nginx(Service):
    def __init__(self):
        self.program = needs("nginx")
        super().__init__()
        self.url = f"https://127.0.0.1:{self.port}"
        self.tls = make_certificate(self.folder)

    def pass_to(self, server):
        site = (
            re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
            .replace("listen 443", f"listen 127.0.0.1:{self.port}")
            .replace("/etc/letsencrypt/live/craps.example.org", str(self.folder))
            .replace("http://127.0.0.1:8000", server.url)
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        spools = "".join(f"{kind}_temp_path {kind}; " for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
            f"http {{ access_log off; {spools}\n{site} }}"
        )
        return self

    def command(self):
        return [self.program, "-p", self.folder, "-c", "nginx.conf"]


@pytest.fixture
def documented_settings():
    return dict(re.findall(r"export (CRAPS_\w+)=(\S+)", MANUAL))


def test_the_documented_settings_pass_the_deployment_checks(casino, documented_settings):
    casino.env |= documented_settings
    assert "no issues (0 silenced)" in casino.craps("check", "--deploy").stdout


@pytest.mark.slow
def test_a_round_is_played_through_nginx_and_the_log_keeps_no_secret(tmp_path, documented_settings):
    nginx = Nginx()
    env = documented_settings | {"CRAPS_PUBLIC_URL": nginx.url, "CRAPS_LOG_LEVEL": "debug"}
    with Server(tmp_path, env=env) as server, nginx.pass_to(server):
        code = server.table()
        with Guest(nginx.url, code, "Ada", tls=nginx.tls) as guest:
            throws = guest.play_round()
        assert [cookie.secure for cookie in guest.cookies] == [True] * 5

        plain = server.get(f"/t/{code}/?from=Whisper")
        assert (plain.status, plain.getheader("Location")[: len(nginx.url)]) == (301, nginx.url)
        assert server.get("/healthz", {"Host": "other.test"}).status == 400

    log = server.output
    assert re.search(r"POST /t/<[\w:]+>/join/ 302", log)
    secrets = [code, "Whisper", (tmp_path / "secret_key").read_text()]
    secrets += [cookie.value for cookie in guest.cookies]
    secrets += [thrown["proof"]["secret"] for thrown in throws]
    assert not [secret for secret in secrets if secret in log]
