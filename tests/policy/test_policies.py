"""Checking, publishing and rolling back credit policies."""

import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.desk import fresh_id, sample
from tests.support.policies import packaged_text, policy_text, tier
from tests.support.processes import wait_until
from tests.support.review_script import sensible

YAML = {"Content-Type": "application/yaml"}
FAULTY = """\
format: 1
name: Faulty
loan_types:
  home:
    tiers:
      - name: only
        risk_category: low
        conditions:
          - credit_scor >= 700
          - age >= 21
"""


def needing(score):
    return policy_text(tier(f"credit_score >= {score}"), name=fresh_id("Policy"))


def publish(desk, text, **headers):
    return desk.api.post("/policies", json={"text": text}, headers=headers)


@pytest.fixture
def terminal(new_desk):
    """An empty folder, and no service."""
    return new_desk(start=False)


def test_a_published_policy_judges_new_reviews_and_keeps_its_author_and_text(desk):
    text = needing(800)

    answer = publish(desk, text)

    published = answer.json()
    assert (answer.status_code, published.pop("warnings")) == (201, [])
    assert (published["published_by"], published["text"], published["active"]) == ("admin-key", text, True)
    assert published["hash"] == hashlib.sha256(text.encode()).hexdigest()
    assert published["published_at"].endswith("Z")
    assert desk.get(answer.headers["Location"]) == desk.get("/policies/active") == published
    review = desk.review(sample("A101"))
    assert (review["policy_version"], review["result"]["policy_status"]) == (published["version"], "not_met")


def test_publishing_an_earlier_version_rolls_back_and_changes_no_history(desk):
    strict = publish(desk, needing(800)).json()

    restored = publish(desk, desk.get("/policies/1")["text"]).json()

    assert restored["version"] == strict["version"] + 1
    assert desk.review(sample("A101"))["result"]["tier"] == "prime"
    superseded = desk.get(f"/policies/{strict['version']}")
    assert (superseded["text"], superseded["active"]) == (strict["text"], False)
    assert desk.get(f"/policies/{restored['version']}/diff", against=1)["hunks"] == []
    assert desk.api.put("/policies/1", json={"text": needing(1)}).status_code == 405


def test_publishing_the_active_text_again_adds_no_version(desk):
    first = publish(desk, needing(700)).json()

    again = desk.api.post("/policies", content=first["text"].encode("utf-16"), headers=YAML)

    assert (again.status_code, again.json()) == (200, first)


def test_a_late_retry_does_not_undo_a_newer_version(desk):
    key, text = {"Idempotency-Key": fresh_id()}, needing(700)
    first = publish(desk, text, **key).json()
    newer = publish(desk, needing(710)).json()

    assert publish(desk, text, **key).json() == first | {"active": False}
    assert publish(desk, needing(720), **key).json()["code"] == "idempotency_key_reused"
    assert desk.get("/policies/active")["version"] == newer["version"]


def test_simultaneous_publishes_each_get_a_version_of_their_own(desk):
    last = desk.get("/policies/active")["version"]
    texts = [needing(600 + number) for number in range(12)]

    with ThreadPoolExecutor(len(texts)) as pool:
        versions = [answer.json()["version"] for answer in pool.map(lambda text: publish(desk, text), texts)]

    assert sorted(versions) == list(range(last + 1, last + 13))
    assert [desk.get(f"/policies/{version}")["text"] for version in versions] == texts


def test_versions_are_listed_newest_first_in_pages(desk):
    newest = [publish(desk, needing(700)).json()["version"] for _ in range(3)][-1]

    first = desk.get("/policies", limit=2)
    rest = desk.get("/policies", cursor=first["next_cursor"], limit=500)

    listed = [(item["version"], item["active"]) for item in first["items"] + rest["items"]]
    assert listed == [(version, version == newest) for version in range(newest, 0, -1)]
    assert rest["next_cursor"] is None


def test_two_versions_are_compared_line_by_line(desk):
    text = needing(700)
    publish(desk, text)
    version = publish(desk, text.replace(">= 700", ">= 720").replace("\n", "\r\n")).json()["version"]

    [hunk] = desk.get(f"/policies/{version}/diff")["hunks"]

    at = len(text.splitlines())
    assert [tuple(line.values()) for line in hunk[-3:]] == [
        ("same", at - 1, at - 1, "      conditions:"),
        ("removed", at, None, "      - credit_score >= 700"),
        ("added", None, at, "      - credit_score >= 720"),
    ]


def test_a_faulty_policy_is_refused_with_every_line_and_a_doubtful_one_goes_in_with_a_warning(desk):
    active = desk.get("/policies/active")

    refusal = desk.api.post("/policies", content=FAULTY, headers=YAML).json()

    assert (refusal["status"], refusal["code"]) == (422, "invalid_policy")
    assert [error["detail"][:8] for error in refusal["errors"]] == ["line 9: ", "line 10:"]
    assert desk.get("/policies/active") == active
    assert "nobody can meet" in publish(desk, needing(7000)).json()["warnings"][0]


def test_what_names_no_policy_is_refused_with_its_cause(desk):
    def code(method, path, **options):
        return desk.api.request(method, path, **options).json()["code"]

    as_json = {"Content-Type": "application/json"}
    assert code("GET", f"/policies/{10**30}") == code("GET", "/policies/1/diff?against=999")
    assert code("GET", "/policies/999") == "policy_not_found"
    assert code("GET", "/policies?cursor=x") == code("POST", "/policies", json={"text": 1})
    assert code("POST", "/policies", json=[]) == "invalid_request"
    assert code("POST", "/policies", data={"text": FAULTY}) == "unsupported_media_type"
    assert code("POST", "/policies", content="{", headers=as_json) == "malformed_json"
    for unstorable in (r"\u0000", r"\ud800"):
        body = f'{{"text": "format: 1 # {unstorable}"}}'
        assert code("POST", "/policies", content=body, headers=as_json) == "invalid_policy"


@pytest.mark.parametrize(("role", "reading"), [("underwriter", 200), ("auditor", 200), ("client", 403)])
def test_only_an_admin_publishes(desk, role, reading):
    caller = desk.as_role(role)

    assert caller.get("/policies/active").status_code == reading
    assert caller.post("/policies", json={"text": needing(700)}).status_code == 403


def test_a_review_keeps_the_version_that_it_began_with(new_desk, model):
    desk, published = new_desk(model=model), threading.Event()
    model.script = lambda asked: published.wait(60) and sensible(asked)
    running = desk.submit(sample("A101"))
    wait_until(lambda: model.requests, "the first call")

    publish(desk, needing(800)).raise_for_status()
    published.set()

    review = desk.ended(running)
    assert (review["policy_version"], review["result"]["tier"]) == (1, "prime")


def test_check_and_publish_name_each_faults_line_and_touch_no_database(terminal):
    (terminal.folder / "policy.yaml").write_text(FAULTY)

    for command in ("check", "publish"):
        ran = terminal.cli("policy", command, "policy.yaml", check=False)
        first, second = ran.stdout.splitlines()
        assert ran.returncode == 1
        assert first.startswith("policy.yaml, line 9: error: ")
        assert first.endswith("did you mean credit_score?")
        assert second.startswith("policy.yaml, line 10: error: age is a protected trait")
    assert not terminal.settings["data_dir"].exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b"PK\x03\x04\0\0", "not a text file"), (b"#" * 10**6, "limit of 100,000")],
    ids=["missing", "binary", "huge"],
)
def test_an_unreadable_policy_file_is_exit_2(terminal, content, cause):
    if content:
        (terminal.folder / "policy.yaml").write_bytes(content)

    ran = terminal.cli("policy", "check", "policy.yaml", check=False)

    assert (ran.returncode, ran.stdout) == (2, "")
    assert cause in ran.stderr


def test_an_example_can_be_shown_published_and_rolled_back_from_the_command_line(terminal):
    def save(*arguments):
        (terminal.folder / "policy.yaml").write_text(terminal.cli("policy", "show", *arguments).stdout)

    save("--example", "india-housing")
    assert terminal.cli("policy", "check", "policy.yaml").stdout.startswith("OK")
    assert terminal.cli("policy", "publish", "policy.yaml").stdout.startswith("Version 2 is now active")
    assert terminal.cli("policy", "show").stdout == packaged_text("india-housing")
    save(1)
    terminal.cli("policy", "publish", "policy.yaml")

    newest, *older = terminal.cli("policy", "list").stdout.splitlines()
    assert (newest[:2], len(older)) == ("3 ", 2)
    assert newest.endswith("(command line)  Sample retail policy")
