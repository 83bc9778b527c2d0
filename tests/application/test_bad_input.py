"""Bad input gets a 4xx that names the cause, repeats no value, and stores nothing."""

import json

import pytest

from tests.support.desk import fresh_id

JSON = {"Content-Type": "application/json"}
GOOD = '"loan_type": "home", "requested_amount": 100'


@pytest.mark.parametrize(
    ("body", "status", "named"),
    [
        ('{"loan_type": "home",', 400, "not valid JSON"),
        (b'{"loan_type": "\xff"}', 400, "UTF-8"),
        ("[" * 100_000, 400, "nested"),
        ('{"attributes": ' + '{"a": ' * 30 + "1" + "}" * 31, 400, "nested"),
        (f'{{{GOOD}, "notes": "{"x" * 2**20}"}}', 413, "1 MB"),
        ('{"loan_type": "home", "requested_amount": NaN}', 422, "/requested_amount"),
        ('{"loan_type": "home", "requested_amount": 1e999}', 422, "/requested_amount"),
        ('{"loan_type": "home", "requested_amount": ' + "9" * 5000 + "}", 422, "/requested_amount"),
        ('{"loan_type": "home", "requested_amount": true}', 422, "/requested_amount"),
        ('{"loan_type": "home", "requested_amount": "SECRET"}', 422, "/requested_amount"),
        ('{"loan_type": "home", "requested_amount": 0}', 422, "/requested_amount"),
        ('{"requested_amount": 5}', 422, "/loan_type"),
        (f'{{{GOOD}, "notes": "SECRET\\u0000"}}', 422, "NUL"),
        (f'{{{GOOD}, "name": "SECRET\\ud800"}}', 422, "surrogate"),
        (f'{{{GOOD}, "notes": "{"SECRET " * 3000}"}}', 422, "/notes"),
        (f'{{{GOOD}, "credit_score": "SECRET"}}', 422, "/credit_score"),
        (f'{{{GOOD}, "credit_scor": 700}}', 422, "did you mean credit_score?"),
        (f'{{{GOOD}, "attributes": {{"marital_status": 1}}}}', 422, "protected"),
        (f'{{{GOOD}, "applicant_id": "SECRET"}}', 422, "/applicant_id"),
        ("[]", 422, "errors"),
        ("", 422, "errors"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_record_is_refused_by_cause(desk, body, status, named):
    path = f"/applicants/{fresh_id()}"

    answer = desk.api.put(path, content=body, headers=JSON)

    assert (answer.status_code, answer.headers["content-type"]) == (status, "application/problem+json")
    assert named in answer.text
    assert "?." not in answer.text
    assert "SECRET" not in answer.text + desk.logs()
    assert desk.api.get(path).status_code == 404


def test_a_body_of_unstated_length_is_cut_off_at_the_limit(desk):
    chunks = (b" " * 65_536 for _ in range(20))

    answer = desk.api.post("/reviews", content=chunks, headers=JSON)

    assert (answer.status_code, answer.json()["code"]) == (413, "body_too_large")


def test_a_bad_inline_record_stores_neither_applicant_nor_review(desk):
    applicant_id = fresh_id()
    body = {"applicant_id": applicant_id, "applicant": {"loan_type": "home", "requested_amount": -1}}

    answer = desk.api.post("/reviews", json=body)

    assert [error["pointer"] for error in answer.json()["errors"]] == ["/applicant/requested_amount"]
    assert desk.get("/reviews", applicant_id=applicant_id)["items"] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_as_windows_saves_it_is_read(desk, encoding):
    body = json.dumps({"loan_type": "home", "requested_amount": 5, "name": "Zoë"}, ensure_ascii=False)

    answer = desk.api.put(f"/applicants/{fresh_id()}", content=body.encode(encoding), headers=JSON)

    assert answer.json()["name"] == "Zoë"


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/reviews/%00", 400),
        ("/reviews?reference=%00", 400),
        ("/reviews?limit=0", 422),
        ("/reviews?status=done", 422),
        ("/costs?since=yesterday", 422),
        ("/reviews/none/steps", 404),
        ("/reviews/none/events", 404),
        ("/applicants/x'%20OR%20'1'='1", 404),
        ("/nowhere", 404),
    ],
)
def test_a_bad_address_is_a_problem_document(desk, path, status):
    answer = desk.api.get(path)

    assert (answer.status_code, answer.json()["status"]) == (status, status)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"lease_s": "soon"}, "LOANDESK_LEASE_S"),
        ({"database_url": "mysql://user:SECRET@127.0.0.1/x"}, "LOANDESK_DATABASE_URL"),
        ({"model": "gpt-4.1-mini"}, "LOANDESK_MODEL_KEY"),
        ({"prompts_dir": "missing"}, "LOANDESK_PROMPTS_DIR"),
    ],
)
def test_a_bad_setting_is_named_with_exit_code_2(new_desk, settings, named):
    desk = new_desk(start=False, **settings)

    ran = desk.cli("serve", "--port", desk.port, check=False)

    assert (ran.returncode, ran.stdout) == (2, "")
    assert named in ran.stderr
    assert "SECRET" not in ran.stderr
