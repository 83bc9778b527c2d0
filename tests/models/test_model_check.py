"""`loandesk model check`, and the way to the model: proxies, certificates and the causes of failures."""

import json
import socket
import ssl

import httpx2
import pytest

from loandesk.llm.failures import no_reply
from loandesk.network import proxy_for
from tests.support import providers
from tests.support.model_server import Answer, ScriptedModel
from tests.support.processes import free_port
from tests.support.providers import HOSTED_URL, capable, refusal
from tests.support.servers import new_certificate


@pytest.fixture
def desk(new_desk, model):
    model.script = capable
    return new_desk(model=model, start=False)


@pytest.fixture
def proxy():
    server = ScriptedModel(capable)
    yield server
    server.close()


def check(desk, **settings):
    ran = desk.cli("model", "check", "--json", check=False, **settings)
    report = json.loads(ran.stdout)
    assert ran.returncode == (0 if report["ok"] else 1)
    return report


def results(report):
    return {each["name"]: each["result"] for each in report["checks"]}


def cause_of(report):
    return None if report["ok"] else report["checks"][-1]["cause"]


def test_the_headers_that_openais_clients_take_from_the_environment_are_sent(desk, model):
    desk.variables = {"OPENAI_ORG_ID": "org-1", "OPENAI_PROJECT_ID": "proj-1"}
    desk.variables["OPENAI_CUSTOM_HEADERS"] = "X-Team: credit\nX-Route: a:b"

    assert check(desk)["ok"]

    sent = {name.lower(): value for name, value in model.requests[0].headers.items()}
    names = ("openai-organization", "openai-project", "x-team", "x-route")
    assert [sent[name] for name in names] == ["org-1", "proj-1", "credit", "a:b"]
    desk.variables = {"OPENAI_ORG_ID": "org\r1"}
    assert "can't be sent in a header" in desk.cli("model", "check", check=False).stderr


def test_it_says_what_works_what_was_dropped_and_what_it_cost(desk, model):
    model.script = providers.anthropic

    report = check(desk, model_rates="1,2,1")

    assert results(report) == dict.fromkeys(["structured_answer", "long_prompt", "price"], "works")
    assert report["dropped"] == ["temperature", "maxItems"]
    assert (report["cost"]["model_calls"], len(model.requests)) == (4, 4)
    assert report["cost"]["usd"] == "0.005739"  # 5,537 tokens in, and 101 out
    assert not (desk.folder / "data").exists()
    assert "temperature, maxItems" in desk.cli("model", "check").stdout


@pytest.mark.parametrize(
    "provider", [providers.openai, providers.deepseek, providers.gemini, providers.mistral]
)
def test_it_adapts_to_each_provider(desk, model, provider):
    model.script = provider

    report = check(desk)

    assert (report["ok"], results(report)["structured_answer"]) == (True, "works")


def test_a_local_model_passes_with_its_limits_named(desk, model):
    model.script = providers.ollama

    report = check(desk, model="mistral-nemo", model_rates=None)

    assert (report["ok"], report["dropped"]) == (True, [])
    assert [each["cause"] for each in report["checks"]] == [None, "prompt_cut", "no_price"]


def test_a_model_that_is_too_slow_for_a_long_prompt_still_passes(desk, model):
    model.script = lambda asked: (
        Answer("on " * 999, between_tokens_s=1) if len(asked.said) > 9999 else capable(asked)
    )

    report = check(desk, model_timeout_s=3)

    assert (report["ok"], report["cost"]["unpriced_calls"]) == (True, 1)
    assert [each["cause"] for each in report["checks"]] == [None, "timeout", None]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (refusal("Incorrect key: sk-secret", status=401), "bad_key"),
        (Answer(status=400, error=[{"error": {"details": [{"reason": "API_KEY_INVALID"}]}}]), "bad_key"),
        (refusal("Pay up.", status=429, code="insufficient_quota"), "no_quota"),
        (refusal("Pay up.", status=402), "no_quota"),
        (refusal("No such model.", status=404), "not_found"),
        (refusal("Too long.", code="context_length_exceeded"), "prompt_too_long"),
        (refusal("Flagged.", status=403, metadata={"flagged_input": "car"}), "content_filter"),
        (refusal("Slow down.", status=429), "rate_limited"),
        (refusal("Overloaded.", status=529), "server_error"),
        (refusal("Moved.", status=308), "redirected"),
        (refusal("No \ud800 \x1b[2J."), "request_refused"),
        (Answer(status=203, error={"page": "Sign in"}), "broken_reply"),
        (Answer("Bananas."), "not_the_shape_asked_for"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failure_is_named_and_the_key_is_never_shown(desk, model, answer, cause):
    model.script = lambda asked: answer

    report = check(desk, model_key="sk-secret")

    assert cause_of(report) == cause
    assert "sk-secret" not in json.dumps(report)


def test_without_a_model_it_says_what_to_set(desk):
    ran = desk.cli("model", "check", model=None, check=False)

    assert (ran.returncode, "LOANDESK_MODEL" in ran.stderr) == (2, True)


def test_a_fault_on_the_way_is_named(desk, model):
    assert cause_of(check(desk, model_url=f"http://127.0.0.1:{free_port()}/v1")) == "cannot_connect"
    desk.variables["HTTP_PROXY"] = f"http://user:hunter2@127.0.0.1:{free_port()}"
    report = check(desk, model_url=HOSTED_URL)
    assert (cause_of(report), "hunter2" in json.dumps(report)) == ("proxy_failed", False)
    unknown = httpx2.ConnectError("")
    unknown.__cause__ = socket.gaierror()
    assert no_reply(unknown, through_proxy=False).cause == "unknown_host"


def test_a_private_ca_is_trusted_only_when_it_is_named(desk, tmp_path, request):
    certificate, key = new_certificate(tmp_path)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    server = ScriptedModel(capable, tls=tls)
    request.addfinalizer(server.close)

    assert cause_of(check(desk, model_url=server.url)) == "untrusted_certificate"
    assert server.requests == []
    desk.variables["SSL_CERT_FILE"] = certificate
    assert check(desk, model_url=server.url)["ok"]
    misnamed = server.url.replace("127.0.0.1", "localhost")
    assert cause_of(check(desk, model_url=misnamed)) == "wrong_certificate_name"
    desk.variables["SSL_CERT_FILE"] = tmp_path / "missing.pem"
    assert "SSL_CERT_FILE" in desk.cli("model", "check", check=False).stderr


def test_applicants_data_for_this_machine_never_goes_to_a_proxy(desk, model, proxy):
    names = ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "OPENAI_PROXY")
    desk.variables = dict.fromkeys(names, proxy.url.removesuffix("/v1"))

    assert desk.start().review()["mode"] == "model"
    assert (len(model.requests), proxy.connections) == (3, 0)
    assert check(desk, model_url=HOSTED_URL)["proxy"] in proxy.url
    assert {asked.path for asked in proxy.requests} == {f"{HOSTED_URL}/chat/completions"}


@pytest.mark.parametrize(
    ("host", "no_proxy", "is_proxied"),
    [
        *[(host, "", False) for host in ("LOCALHOST.", "127.0.0.2", "127.1", "0.0.0.0", "[::1]")],
        *[(host, "", False) for host in ("[::ffff:127.0.0.1]", "ollama.localhost", "host.docker.internal")],
        ("gpu.bank.example", "", True),
        ("localhost.bank.example", "", True),
        *[("gpu.bank.example", entry, False) for entry in (".bank.example", "*.bank.example", "a, *")],
        ("10.1.2.3", "a.example, 10.0.0.0/8", False),
        ("10.1.2.3", "10.2.0.0/16", True),
    ],
)
def test_which_hosts_go_through_the_proxy(monkeypatch, host, no_proxy, is_proxied):
    monkeypatch.setenv("http_proxy", "proxy.example:3128")
    monkeypatch.setenv("no_proxy", no_proxy)

    assert proxy_for(f"http://{host}:8000/v1") == ("http://proxy.example:3128" if is_proxied else None)
