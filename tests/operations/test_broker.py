"""Every Redis client reads a URL alike and checks the certificate, and the log says why one fails."""

import json
import socket
import subprocess
import sys
from contextlib import suppress
from functools import partial

import pytest
from structlog.testing import capture_logs

from loandesk.broker import causes
from loandesk.broker.queue import BrokerDown, JobQueue
from loandesk.broker.redis_live import RedisFeed
from loandesk.outages import OutageLog
from loandesk.settings import Settings
from tests.support.processes import REPOSITORY, clean_environment, free_port, wait_until
from tests.support.servers import Redis

PASSWORD = "hunter2"


@pytest.fixture
def redis(tmp_path):
    server = Redis(tmp_path, tls=True)
    yield server
    server.stop()


def address(redis, url):
    return url.format(
        plain=f"127.0.0.1:{redis.port}",
        tls=f"127.0.0.1:{redis.tls_port}",
        misnamed=f"localhost:{redis.tls_port}",
        closed=f"127.0.0.1:{free_port()}",
        ca=f"ssl_ca_certs={redis.certificate}",
    )


def publish(url):
    with suppress(BrokerDown):
        JobQueue(Settings(broker_url=url)).announce("reviews", 1)


def ping(url):
    return RedisFeed(url).is_reachable()


@pytest.fixture
def logged_by(monkeypatch):
    def logged(client, url):
        monkeypatch.setattr(causes, "_outages", OutageLog("broker_unavailable"))
        with capture_logs() as lines:
            client(url)
        assert PASSWORD not in str(lines)
        return [line["cause"] for line in lines]

    return logged


@pytest.mark.parametrize(
    "url",
    [
        "rediss://{tls}/0?{ca}",
        "rediss://{tls}/0?{ca}&ssl_cert_reqs=CERT_REQUIRED&ssl_min_version=771",
        "rediss://{misnamed}/0?{ca}&ssl_check_hostname=false",
        "rediss://{misnamed}/0?{ca}&ssl_check_hostname=0",
        "rediss://{misnamed}/0?ssl_cert_reqs=none",
        "rediss://{misnamed}/0?ssl_cert_reqs=CERT_NONE",
        "redis://{tls}/0?{ca}",
    ],
)
def test_a_url_can_name_an_authority_or_opt_out(redis, url):
    publish(address(redis, url))

    assert (redis.client.llen("loandesk.reviews"), ping(address(redis, url))) == (1, True)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("rediss://{tls}/0", "untrusted_certificate"),
        ("rediss://{tls}/0?ssl_cert_reqs=requierd", "untrusted_certificate"),
        ("rediss://{misnamed}/0?{ca}", "wrong_certificate_name"),
        ("rediss://{tls}/0?ssl_ca_certs=nonesuch", "bad_tls_file"),
        ("rediss://{plain}/0", "tls_handshake_failed"),
        ("redis://{tls}/0", "connection_closed"),
        ("redis://{closed}/0", "connection_refused"),
        ("redis://{plain}/99", "unknown_database"),
        (f"redis://nonesuch:{PASSWORD}@{{plain}}/0", "wrong_password"),
    ],
)
def test_both_clients_refuse_a_wrong_url_and_say_why(redis, logged_by, url, cause):
    assert [logged_by(client, address(redis, url)) for client in (publish, ping)] == [[cause]] * 2
    assert not redis.client.keys()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (f"CONFIG SET requirepass {PASSWORD}", "wrong_password"),
        ("CONFIG SET maxmemory 1", "out_of_memory"),
        ("CONFIG SET maxclients 1", "too_many_connections"),
        ("REPLICAOF {closed}", "read_only"),
        ("ACL SETUSER default -lpush", "permission_denied"),
    ],
)
def test_the_log_says_why_redis_takes_no_job(redis, logged_by, command, cause):
    redis.client.execute_command(*address(redis, command).replace(":", " ").split())

    assert logged_by(publish, redis.url) == [cause]


def test_the_log_says_that_the_host_is_unknown(logged_by, monkeypatch):
    # The real resolver, told to ask no name server.
    monkeypatch.setattr(socket, "getaddrinfo", partial(socket.getaddrinfo, flags=socket.AI_NUMERICHOST))

    assert logged_by(publish, "redis://nonesuch.invalid") == ["unknown_host"]


def test_a_review_travels_over_tls_and_the_worker_counts_as_healthy(new_desk, redis):
    url = address(redis, "rediss://{tls}/0?{ca}&ssl_cert_reqs=CERT_REQUIRED")
    desk = new_desk(start=False, broker_url=url)
    desk.key()
    desk.start()

    assert desk.review()["status"] == "completed"
    assert desk.get("/readyz")["broker"] == "ok"
    check = [sys.executable, REPOSITORY / "deploy/healthcheck.py", "worker"]
    env = clean_environment(LOANDESK_BROKER_URL=url)
    wait_until(lambda: subprocess.run(check, env=env).returncode == 0, "a healthy worker", timeout_s=20)


def test_a_worker_sends_no_password_to_an_untrusted_server_and_says_why_once(new_desk, redis, tmp_path):
    redis.client.config_set("requirepass", PASSWORD)
    url = address(redis, f"rediss://:{PASSWORD}@{{tls}}/0")
    desk = new_desk(start=False, broker_url=url)
    desk.start_worker()

    log = tmp_path / "redis.log"
    wait_until(lambda: log.read_text().count("Error accepting") >= 3, "several tries", timeout_s=20)

    assert "cmdstat_auth" not in redis.client.info("commandstats")
    lines = [json.loads(line) for line in desk.logs().splitlines()]
    said = [(line["event"], line.get("cause")) for line in lines if line["level"] != "info"]
    assert said == [("broker_unavailable", "untrusted_certificate")]


@pytest.mark.parametrize("command", ["worker", "serve"])
@pytest.mark.parametrize("ending", [f"0,password={PASSWORD}", "0?ssl=true", "0?foo=1", "abc"])
def test_a_malformed_url_stops_the_command_with_the_setting_s_name(new_desk, command, ending):
    desk = new_desk(broker_url=f"redis://127.0.0.1:{free_port()}/{ending}", start=False)

    ran = desk.cli(command, *["--port", desk.port] * (command == "serve"), check=False)

    assert (ran.returncode, "LOANDESK_BROKER_URL" in ran.stderr, PASSWORD in ran.stderr) == (2, True, False)
