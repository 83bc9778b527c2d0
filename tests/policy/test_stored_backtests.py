"""Trying a policy on past applications: from a file, and over the stored ones."""

import json
from collections import Counter
from itertools import product

import pytest

from tests.console.reading import words
from tests.support.browser import signed_in
from tests.support.desk import fresh_id, sample
from tests.support.policies import policy_text, tier

LOANS = """\
id,loan_amnt,fico,emp_length,dti,loan_status
L1,500000,780,5 years,20%,Fully Paid
L2,500000,700,10+ years,35%,Charged Off
L3,500000,700,3 years,35%,Fully Paid
L4,500000,640,4 years,20%,Charged Off
L5,500000,780,n/a,20%,
"""
HOME = ("--set", "loan_type=home")
STRICT = policy_text(tier("credit_score >= 750"), name="Strict")


@pytest.fixture
def terminal(new_desk):
    desk = new_desk(start=False)
    (desk.folder / "loans.csv").write_text(LOANS)
    (desk.folder / "strict.yaml").write_text(STRICT)
    return desk


def backtest(desk, *options, **settings):
    return json.loads(desk.cli("backtest", "loans.csv", *HOME, "--json", *options, **settings).stdout)


def test_a_backtest_counts_outcomes_by_category_stores_nothing_and_calls_no_model(terminal, model):
    report = backtest(terminal, "--outcome", "loan_status", model="gpt-4.1-mini", model_url=model.url)

    assert (report["rows"], report["rejected"], report["policy"]) == (5, [], "Sample retail policy")
    assert report["policy_status"] == {"met": 3, "not_met": 1, "insufficient_data": 1, "no_policy": 0}
    assert report["risk_category"] == {"low": 1, "medium": 2, "high": 1, "unknown": 1}
    assert report["outcomes"]["medium"] == {"Fully Paid": 1, "Charged Off": 1, "(blank)": 0}
    assert report["outcomes"]["unknown"] == {"Fully Paid": 0, "Charged Off": 0, "(blank)": 1}
    assert (model.requests, terminal.settings["data_dir"].exists()) == ([], False)


def test_the_report_for_people_says_who_changes_category_and_why(terminal):
    options = ("--policy", "strict.yaml", "--against", "active", "--outcome", "loan_status")

    printed = terminal.cli("backtest", "loans.csv", *HOME, *options).stdout

    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert lines[:2] == ["Strict: 5 applications", "Against: Sample retail policy"]
    assert {
        "high 3 60.0% 1 20.0%",
        "home, standard: credit_score >= 750 3 0",
        "Charged Off 0 0.0% 2 66.7%",
        "medium to high: now fails credit_score >= 750 2",
        "L5 unknown to low: no longer needs stable_income_years",
    } <= set(lines)


def test_the_command_gives_bad_rates_and_swaps_and_names_a_value_that_no_row_has(terminal):
    options = ("--policy", "strict.yaml", "--against", "active", "--outcome", "loan_status")

    ran = terminal.cli("backtest", "loans.csv", *HOME, *options, "--bad", "Charged Off", "--bad", "Defalt")

    lines = {" ".join(line.split()) for line in ran.stdout.splitlines()}
    assert {
        "Approved 2 40.0% 0 of 1 0.0%",
        "Approved 3 60.0% 1 of 3 33.3%",
        "Out 2 40.0% 1 of 2 50.0%",
    } <= lines
    assert 'no row has the outcome "Defalt"' in ran.stderr


def test_the_default_is_the_active_policy_and_any_version_can_be_named(terminal):
    terminal.cli("policy", "publish", "strict.yaml")

    report = backtest(terminal, "--against", 1)

    assert (report["policy"], report["against"]["policy"]) == ("Strict", "Sample retail policy")
    assert terminal.sql("SELECT count(*) FROM applicants") == [(0,)]


def test_a_rejected_row_is_listed_the_rest_are_counted_and_the_exit_is_1(terminal):
    (terminal.folder / "loans.csv").write_text(LOANS.replace("L2,500000", "L2,lots"))

    ran = terminal.cli("backtest", "loans.csv", *HOME, "--json", check=False)

    report = json.loads(ran.stdout)
    assert (ran.returncode, report["rows"]) == (1, 4)
    assert [(fault["row"], fault["column"]) for fault in report["rejected"]] == [(3, "loan_amnt")]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--policy", "aged.yaml"), "aged.yaml, line 12: age is a protected trait"),
        (("--against", "absent.yaml"), "absent.yaml can't be read"),
        (("--policy", "7"), "no policy with that version"),
        (("--outcome", "result"), "result"),
    ],
)
def test_a_backtest_that_cannot_run_is_exit_2_with_the_cause(terminal, options, cause):
    (terminal.folder / "aged.yaml").write_text(policy_text(tier("age >= 21")))

    ran = terminal.cli("backtest", "loans.csv", *HOME, *options, check=False)

    assert (ran.returncode, ran.stdout) == (2, "")
    assert cause in ran.stderr


def varied_records():
    scores = (780, "675-684", 640, None)
    tenures = (
        {"stable_income_years": "10+ years"},
        {"stable_income_years": "< 1 year", "notes": "With the same employer for 5 years."},
        {"notes": "Income has been stable for the last 2 years."},
        {"notes": "Has lived at this address for 9 years."},
    )
    loans = (
        {"loan_type": "Home Loan", "debt_to_income_ratio": "25%"},
        {"loan_type": "mortgage", "annual_income": 900_000, "monthly_debt": 18_000, "term_months": 240},
    )
    records = [
        loan | tenure | {"credit_score": score} for score, tenure, loan in product(scores, tenures, loans)
    ]
    records += [{"loan_type": kind, "credit_score": 700} | tenures[2] for kind in ("car", "personal", "boat")]
    return [record | {"requested_amount": 1_000_000} for record in records]


def test_backtests_agree_with_reviews_in_rules_mode(new_desk):
    desk, records = new_desk(), varied_records()
    results = [desk.ended(review)["result"] for review in [desk.submit(record) for record in records]]
    labels = [f"{at} {result['risk_category']}" for at, result in enumerate(results)]
    rows = [record | {"reviewed_as": label} for record, label in zip(records, labels, strict=True)]
    (desk.folder / "records.json").write_text(json.dumps(rows))

    from_file = json.loads(desk.cli("backtest", "records.json", "--outcome", "reviewed_as", "--json").stdout)
    from_store = desk.api.post("/backtests").json()

    placed = {(label, found) for found, counts in from_file["outcomes"].items() for label in +Counter(counts)}
    assert placed == {(label, label.split()[1]) for label in labels}
    checks = Counter(check["outcome"] for result in results for check in result["checks"])
    for report in (from_file, from_store):
        for name in ("policy_status", "risk_category"):
            assert report[name] == dict(Counter(result[name] for result in results))
        assert report["tenure_from_notes"] == sum(bool(result["to_verify"]) for result in results) > 0
        for outcome in ("not_met", "unknown"):
            assert sum(condition[outcome] for condition in report["conditions"]) == checks[outcome]


@pytest.fixture(scope="module")
def stocked(desk):
    """More applicants than one page of reading holds, and one of them approved."""
    rows = [f"{fresh_id()},1000,{760 if number % 3 else 700},3,20,{number % 2}" for number in range(1200)]
    header = "id,amount,credit_score,stable_income_years,dti,attributes.defaulted"
    (desk.folder / "loans.csv").write_text("\n".join([header, *rows]))
    desk.cli("import", "loans.csv", *HOME)
    desk.api.post(
        f"/reviews/{desk.review()['id']}/decisions", json={"outcome": "approved"}
    ).raise_for_status()
    return desk


def test_a_draft_is_tried_on_every_stored_applicant_without_being_published(stocked):
    body = {"policy": STRICT, "against": "active", "outcome": "attributes.defaulted"}

    report = stocked.as_role("underwriter").post("/backtests", json=body).json()

    assert (report["rows"], report["risk_category"]["high"], report["against"]["changed"]) == (1201, 400, 400)
    assert report["outcomes"]["low"] == {"0": 400, "1": 400, "(blank)": 1}
    assert stocked.get("/policies/active")["version"] == 1


def test_a_backtest_can_keep_to_one_status(stocked):
    report = stocked.api.post(
        "/backtests", json={"policy": 1, "status": "approved", "outcome": "status"}
    ).json()

    assert (report["rows"], report["outcomes"]["low"]) == (1, {"approved": 1})


def test_a_bad_request_for_a_backtest_names_its_field(stocked):
    for name, value in ("against", 10**30), ("policy", "format: 1"), ("policy", True), ("outcome", "age"):
        refusal = stocked.api.post("/backtests", json={name: value}).json()
        assert (refusal["status"], refusal["errors"][0]["pointer"]) == (422, f"/{name}")
    assert stocked.as_role("client").post("/backtests").status_code == 403


def test_past_the_limit_a_backtest_is_refused_before_any_applicant_is_read(stocked):
    stocked.sql("INSERT INTO counters VALUES ('applicants', 'flagged', 99, 250001)")

    refused = stocked.api.post("/backtests", json={})
    narrowed = stocked.api.post("/backtests", json={"status": "approved"})

    stocked.sql("DELETE FROM counters WHERE shard = 99")
    assert (refused.status_code, refused.json()["code"]) == (409, "too_many_applicants")
    assert narrowed.json()["rows"] == 1


def test_an_address_from_before_reports_were_saved_still_shows_one_and_saves_nothing(stocked):
    page = signed_in(stocked).get("/console/backtests?against=1&outcome=attributes.defaulted&run=true")

    assert "Bad rate under Version 1 50.0% 600 of 1,200 with an outcome" in words(page)
    assert stocked.sql("SELECT count(*) FROM backtests") == [(0,)]


def test_a_saved_report_keeps_ids_apart_logs_their_download_and_loses_an_erased_one(stocked):
    stocked.api.put("/applicants/A-gone", json=sample(credit_score=700, stable_income_years=5))
    admin = signed_in(stocked, "admin")
    form = admin.tokens("/console") | {"policy": "draft", "text": STRICT, "against": "active"}

    page, again = (admin.post("/console/backtests", data=form) for _ in range(2))
    table = admin.get(f"{page.url}/csv").text
    stocked.api.delete("/applicants/A-gone").raise_for_status()
    later = admin.get(page.url)

    assert (again.url, page.url.path in admin.get("/console/backtests").text) == (page.url, True)
    assert ('href="/console/applicants/A-gone"' in page.text, "Applicant A-gone" in table) == (True, True)
    assert ("Swapped out: 401" in words(later), "A-gone" in later.text) == (True, False)
    [(report,)] = stocked.sql("SELECT report FROM backtests")
    assert ("A-gone" in report, "T-" in report) == (False, False)
    [logged] = stocked.get("/audit/log", action="exported")["items"]
    assert logged["details"] == {"export": "backtest", "backtest_id": page.url.path.rpartition("/")[2]}
    assert "Strict Not published admin-key" in words(admin.get("/console/policies"), "drafts")
