"""Where a webhook may go, and what becomes of one attempt. Only servers of the test's own are reached."""

import socket
import ssl
import threading
from contextlib import contextmanager, suppress

import httpx2
import pytest

from loandesk.domain.errors import Invalid
from loandesk.domain.webhooks import WAITS_S, Answer, new_signing_secret, wait_after
from loandesk.settings import Host, Settings, load_settings
from loandesk.webhooks.addresses import check_is_allowed, host_of
from loandesk.webhooks.sending import Message, Sender
from tests.support.processes import free_port
from tests.support.receiver import Receiver
from tests.support.servers import new_certificate

LISTED = Settings(webhook_hosts="LOS.example.com., hooks.example.com:8443 [2001:db8::7]").webhook_hosts
SECRET = new_signing_secret()


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture(scope="module")
def sender():
    return Sender([Host("127.0.0.1", None)])


def attempt(sender, url):
    [answer] = sender.send(url, [SECRET], [Message("one", b"{}")])
    return answer


@contextmanager
def raw_server(respond):
    with socket.create_server(("127.0.0.1", 0)) as server:

        def serve():
            with suppress(OSError), server.accept()[0] as connection:
                connection.recv(65536)
                respond(connection)

        threading.Thread(target=serve, daemon=True).start()
        yield f"http://127.0.0.1:{server.getsockname()[1]}/"


def for_ever(first, then, every_s):
    def respond(connection):
        connection.sendall(first)
        while not threading.Event().wait(every_s):
            connection.sendall(then)

    return respond


@pytest.mark.parametrize(
    "url",
    [
        "https://los.example.com",
        "HTTP://Los.Example.Com.:9/a/b?token=x%20y&next=http://other.example.org/@",
        "https://los.example.com?a=b",
        "https://hooks.example.com:8443/",
        "http://[2001:DB8::7]:81/",
    ],
)
def test_a_listed_host_is_allowed_and_is_the_one_that_would_be_called(url):
    check_is_allowed(url, LISTED)

    assert host_of(url).name == httpx2.URL(url).host.lower().removesuffix(".")


@pytest.mark.parametrize(
    ("url", "code"),
    [
        ("https://example.com/", "host_not_allowed"),
        ("https://a.los.example.com/", "host_not_allowed"),
        ("https://los.example.com.example.org/", "host_not_allowed"),
        ("https://hooks.example.com/", "host_not_allowed"),
        ("https://example.org/los.example.com", "host_not_allowed"),
        ("https://los.example.com@example.org/", "invalid_request"),
        ("https://los.example.com:1@example.org/", "invalid_request"),
        ("https://los.example.com\\@example.org/", "invalid_request"),
        ("https://example.org#@los.example.com/", "invalid_request"),
        ("https://los.example.com%2eexample.org/", "invalid_request"),
        ("https://los.example.com/a\r\nHost: example.org", "invalid_request"),
        ("https://los.example.com/\n", "invalid_request"),
        ("https://loſ.example.com/", "invalid_request"),
        ("https://los.example.com:65536/", "invalid_request"),
        ("https://los.example.com:0/", "invalid_request"),
        ("ftp://los.example.com/", "invalid_request"),
        ("los.example.com/hook", "invalid_request"),
    ],
)
def test_any_other_url_is_refused(url, code):
    with pytest.raises(Invalid) as refusal:
        check_is_allowed(url, LISTED)

    assert refusal.value.code == code


@pytest.mark.parametrize(
    "hosts", ["https://los.example.com", "*.example.com", "a.example.com/x", "a:99999", "::1"]
)
def test_a_list_of_hosts_that_would_never_match_stops_the_command(monkeypatch, hosts):
    monkeypatch.setenv("LOANDESK_WEBHOOK_HOSTS", hosts)

    with pytest.raises(Invalid, match="LOANDESK_WEBHOOK_HOSTS: must list hosts"):
        load_settings()


def test_with_no_hosts_listed_there_are_no_webhooks():
    with pytest.raises(Invalid, match="LOANDESK_WEBHOOK_HOSTS lists no host"):
        check_is_allowed("https://los.example.com/", ())


def test_a_host_that_has_left_the_list_is_not_called():
    with Receiver() as receiver:
        answer = attempt(Sender([Host("127.0.0.1", 1)]), receiver.url)

    assert (answer.cause, receiver.received) == ("host_not_allowed", [])


def test_a_redirect_is_not_followed_even_to_a_listed_host(sender):
    with Receiver() as receiver:
        receiver.answer = lambda received: (307, {"Location": f"{receiver.url}/moved"})
        answer = attempt(sender, f"{receiver.url}/hook")

    assert answer == Answer("redirected", 307)
    assert [each.path for each in receiver.received] == ["/hook"]


@pytest.mark.parametrize(("header", "wait_s"), [("120", 120), ("soon", 0), ("-5", 0), ("²", 0)])
def test_a_refusal_keeps_its_status_and_its_retry_after(sender, header, wait_s):
    with Receiver() as receiver:
        receiver.answer = lambda received: (429, {"Retry-After": header})

        assert attempt(sender, receiver.url) == Answer("bad_status", 429, wait_s)


def test_a_receiver_that_drips_its_headers_runs_out_of_time():
    with raw_server(for_ever(b"HTTP/1.1 200 OK\r\nX-Slow: ", b"a", 0.02)) as url:
        assert attempt(Sender([Host("127.0.0.1", None)], answer_within_s=0.2), url) == Answer("timeout")


def test_a_body_without_end_is_left_unread(sender):
    with raw_server(for_ever(b"HTTP/1.1 200 OK\r\n\r\n", b"a" * 50_000, 0)) as url:
        assert attempt(sender, url) == Answer(None, 200)


def test_a_closed_port_and_an_answer_that_is_not_http_are_failed_connections(sender):
    with raw_server(lambda connection: connection.sendall(b"220 mail\r\n\r\n")) as url:
        assert attempt(sender, url) == Answer("connection_failed")
    assert attempt(sender, f"http://127.0.0.1:{free_port()}/") == Answer("connection_failed")


def test_a_certificate_is_trusted_only_once_its_authority_is_named(sender, tmp_path, monkeypatch):
    certificate, key = new_certificate(tmp_path)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))

    with Receiver(tls) as receiver:
        assert attempt(sender, receiver.url) == Answer("tls_failed")
        assert attempt(Sender([Host("127.0.0.1", None)]), receiver.url) == Answer(None, 204)


def test_the_waits_grow_and_end_after_about_four_days():
    waits = [wait_after(Answer("timeout"), failures) for failures in range(len(WAITS_S))]

    assert waits[:9] == sorted(waits[:9])
    assert 3.8 < sum(waits) / 86_400 < 4.3
    assert wait_after(Answer("timeout"), 11) is None


def test_a_receiver_can_lengthen_a_wait_up_to_an_hour_or_end_the_attempts():
    assert 120 <= wait_after(Answer("bad_status", 429, 120), 0) <= 132
    assert 3600 <= wait_after(Answer("bad_status", 503, 10**8), 0) <= 3960
    assert wait_after(Answer("bad_status", 410), 0) is None
