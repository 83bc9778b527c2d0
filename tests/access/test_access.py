"""Keys, roles and limits."""

import re

import pytest

from tests.support.desk import fresh_id, sample

ROLES = ("client", "underwriter", "auditor", "monitor", "admin")


def test_every_api_route_but_health_needs_a_key(desk):
    paths = desk.client().get("/openapi.json").json()["paths"]

    open_routes = {
        path
        for path, methods in paths.items()
        for method in methods
        if desk.client().request(method, re.sub(r"\{.*?\}", "x", path)).status_code != 401
    }

    assert open_routes == {"/healthz", "/readyz"}


@pytest.mark.parametrize(
    ("method", "path", "allowed"),
    [
        ("GET", "/reviews", {"client", "underwriter", "auditor"}),
        ("GET", "/reviews/x/steps", {"client", "underwriter", "auditor"}),
        ("POST", "/reviews", {"client", "underwriter"}),
        ("PUT", "/applicants/x", {"client", "underwriter"}),
        ("POST", "/reviews/x/cancel", {"client", "underwriter"}),
        ("POST", "/reviews/x/decisions", {"underwriter"}),
        ("GET", "/reviews/x/audit", {"underwriter", "auditor"}),
        ("GET", "/backtests", {"underwriter", "auditor"}),
        ("GET", "/prompts", {"underwriter", "auditor"}),
        ("GET", "/metrics", {"monitor", "auditor"}),
        ("POST", "/keys", set()),
    ],
)
def test_each_role_may_do_only_its_part(desk, method, path, allowed):
    admitted = {role for role in ROLES if desk.as_role(role).request(method, path).status_code != 403}

    assert admitted == allowed | {"admin"}


def test_a_key_is_stored_hashed_and_stops_working_when_revoked(desk):
    name = fresh_id("key")
    key = desk.cli("keys", "create", name, "--role", "client").stdout.removesuffix("\n")
    assert desk.client(key).put(f"/applicants/{fresh_id()}", json=sample()).json()["updated_by"] == name
    listed = desk.cli("keys", "list").stdout

    desk.cli("keys", "revoke", name)

    assert name in listed
    assert key not in listed + str(desk.sql("SELECT * FROM api_keys"))
    assert desk.client(key).get("/reviews").status_code == 401


def test_an_admin_manages_keys_over_the_api(desk):
    made = desk.api.post("/keys", json={"name": fresh_id("key"), "role": "auditor"}).json()
    assert desk.client(made["key"]).get("/reviews").status_code == 200

    assert desk.api.delete(f"/keys/{made['id']}").status_code == 204

    assert desk.client(made["key"]).get("/reviews").status_code == 401


def test_the_api_docs_load_nothing_from_another_host(desk):
    page = desk.client().get("/docs").text

    sources = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert sources
    assert all(source.startswith("/") and desk.client().get(source).is_success for source in sources)


def test_a_key_past_its_rate_gets_429_and_other_keys_do_not(new_desk):
    desk = new_desk(rate_limit_per_minute=2)
    client = desk.as_role("client")

    answers = [client.get("/reviews") for _ in range(3)]

    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert 1 <= int(answers[-1].headers["Retry-After"]) <= 30
    assert desk.api.get("/reviews").status_code == 200


def test_a_full_queue_answers_429_and_stores_nothing(new_desk):
    desk = new_desk("split", max_queue_depth=2, start=False)
    desk.cli("db", "upgrade")
    desk.start_server()
    first, _ = desk.submit(), desk.submit()

    refused = desk.api.post("/reviews", json={"applicant_id": "LATE", "applicant": sample()})

    assert (refused.status_code, refused.json()["code"]) == (429, "queue_full")
    assert "Retry-After" in refused.headers
    assert desk.api.get("/applicants/LATE").status_code == 404
    assert desk.api.post(f"/reviews/{first['id']}/cancel").json()["status"] == "cancelled"
    assert desk.submit()["status"] == "queued"
