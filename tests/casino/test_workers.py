import json
import os
import re
import signal
import socket

import pytest

from tests.support.guest import Guest
from tests.support.server import Server, wait_until


@pytest.fixture
def cluster(tmp_path, postgres, redis):
    env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    with Server(tmp_path, "--workers", "2", env=env) as server:
        yield server


def workers(server):
    return [int(pid) for pid in re.findall(r"Worker (\d+) started", server.output)]


def port_is_free(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", server.port)) != 0


def health(server):
    return json.loads(server.get("/healthz").body)


def test_dead_workers_are_replaced_and_the_living_die_with_their_parent(cluster):
    first = workers(cluster)
    assert len(first) == 2
    for pid in first:
        os.kill(pid, signal.SIGKILL)
    wait_until(lambda: len(workers(cluster)) == 4, "two new workers")
    with Guest(cluster.url, cluster.table(), "Ada") as guest:
        guest.play_round()
    assert f"Worker {first[0]} died" in cluster.output

    cluster.kill()
    wait_until(lambda: port_is_free(cluster), "every worker to let go of the port")


def test_health_follows_redis_and_postgresql_down_and_up_again(cluster, postgres, redis):
    well = {"database": "ok", "channel_layer": "ok"}
    for part, service in (("channel_layer", redis), ("database", postgres)):
        service.stop()
        try:
            response = cluster.get("/healthz")
        finally:
            service.start()
        assert (response.status, json.loads(response.body)[part]) == (503, "down")
        wait_until(lambda: health(cluster) == well, f"the {part} to come back")

    cluster.stop()
    assert cluster.process.returncode == 0
    assert port_is_free(cluster)


def test_an_unreachable_postgresql_is_one_line_without_the_password(casino, postgres):
    casino.env["DATABASE_URL"] = postgres.url.replace("@", ":hunter2@") + "_missing"
    line = casino.refusal("serve", "--port", 0)
    assert '"postgres_missing" does not exist' in line
    assert "hunter2" not in line
