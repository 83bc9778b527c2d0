"""The dashboard, the review page and the applicant form, over plain HTTP."""

import re
import threading

import pytest

from tests.console.reading import NEW, address, form_on, marked, words
from tests.support.browser import MARKUP, signed_in
from tests.support.desk import fresh_id, sample
from tests.support.model_server import Answer
from tests.support.processes import wait_until
from tests.support.review_script import ADVICE, except_for, sensible


@pytest.fixture(scope="module")
def layout():
    return "embedded"


def test_the_dashboard_shows_where_work_waits_and_how_often_advice_is_overruled(new_desk):
    desk = new_desk()
    visitor = signed_in(desk)
    assert "No applications yet" in visitor.get("/console").text
    desk.api.put("/applicants/IDLE", json=sample())
    overruled = desk.review()
    desk.api.post(f"/reviews/{overruled['id']}/decisions", json={"outcome": "flagged", "note": "Call them."})

    page = visitor.get("/console")
    assert re.search("Nothing awaits a decision .* Not yet reviewed: 1 Flagged: 1", words(page, "queue"))
    assert "Advice overruled 100% 1 of 1 decision" in words(page)


def test_calls_that_have_no_price_are_not_shown_as_free(new_desk, model):
    desk = new_desk(model="unlisted", model_url=model.url)
    assert desk.review()["cost"]["unpriced_calls"] == 3
    assert "Model cost Unknown with 3 calls of unknown cost" in words(signed_in(desk).get("/console"))


def test_a_broken_prompt_file_is_shown_to_those_who_may_read_prompts(new_desk, tmp_path):
    (tmp_path / "fraud.md").write_text("---\nname: [\n---\nLook for fraud.")
    desk = new_desk(prompts_dir=tmp_path)
    assert re.search(r"fraud\.md , line \d", words(signed_in(desk, "auditor").get("/console")))
    assert "fraud.md" not in signed_in(desk, "client").get("/console").text


def test_each_condition_stands_beside_the_applicants_value(desk, underwriter):
    page = underwriter.get(address(desk.review(sample("A102", debt_to_income_ratio=39.996), panel=True)))
    checks = words(page, "checks")
    assert "Advisory: a person decides Approve" in words(page, "advice")
    assert "Prime tier Not met credit_score >= 750 690 Not met" in checks
    assert "stable_income >= 2 years 2 years from notes Met debt_to_income_ratio < 40% 39.996% Met" in checks
    assert re.search("To verify .*stable for the last 2 years .*To reach prime", checks)
    assert "Fraud By rules Approve" in words(page, "panel")
    assert "Chain verified" in words(page, "timeline")


def test_a_panels_approval_is_explained_only_beside_a_policy_that_is_not_met(desk, underwriter):
    for loan_type, is_explained in (("boat", True), ("home", False)):
        review = desk.review(sample(loan_type=loan_type), panel=True)
        assert review["panel"]["recommendation"] == "approve"
        assert (
            "doesn't apply the policy" in words(underwriter.get(address(review)), "advice")
        ) == is_explained


@pytest.mark.parametrize(
    ("record", "said"),
    [
        ({"loan_type": "boat", "requested_amount": 1}, "No tier of the policy covers this loan"),
        ({"loan_type": "home", "requested_amount": 0.5}, "credit_score >= 750 unknown Unknown"),
        (sample(credit_score="735-759", stable_income_years="10+ years"), "735 to 759 Unknown"),
        (sample(requested_amount=10**15, currency="usd"), "USD 1,000,000,000,000,000"),
    ],
)
def test_sparse_and_odd_records_have_a_page_too(desk, underwriter, record, said):
    assert said in words(underwriter.get(address(desk.review(record, panel=True))))


def test_a_refused_decision_keeps_what_was_typed(desk, underwriter):
    review = desk.review(sample("A103"))
    action = f"{address(review)}/decisions"
    offered = words(underwriter.get(address(review)), "decision").partition("Other reasons")[0]
    assert "The credit score is below the minimum" in offered
    assert "No credit file" not in offered

    refused = underwriter.submit(action, outcome="denied", note="Two\r\nlines")
    assert refused.status_code == 422
    assert "A denial needs at least one reason code." in words(refused)
    assert form_on(refused)["note"] == "Two\r\nlines"
    for bad in ({"outcome": "approved"}, {"outcome": "maybe"}, {"outcome": "flagged", "note": "\0"}):
        assert underwriter.submit(action, **bad).status_code == 422
    assert desk.ended(review)["decision"] is None


def test_a_decision_sent_twice_is_made_once_and_a_stale_page_overwrites_none(desk, underwriter):
    review = desk.review()
    action, form = f"{address(review)}/decisions", underwriter.tokens("/console") | {"outcome": "approved"}
    assert [underwriter.post(action, data=form).status_code for _ in range(2)] == [200, 200]

    stale = underwriter.submit(action, outcome="flagged", note="Mine")
    assert stale.status_code == 409
    assert "Someone decided, or acted on the decision, while you had this page open" in words(stale)
    [made] = desk.get(f"/reviews/{review['id']}/decisions")["items"]
    assert (made["outcome"], made["decided_by"]) == ("approved", "underwriter-key")


def test_a_changed_record_shows_on_the_review_and_blocks_approval(desk, underwriter):
    review = desk.review()
    desk.api.put(f"/applicants/{review['applicant_id']}", json=sample(credit_score=700))
    page = underwriter.get(address(review))
    assert "Credit score was 780, and is now 700." in words(page)
    assert re.search('value="approved"[^>]* disabled', page.text)
    assert underwriter.submit(f"{address(review)}/decisions", outcome="approved").status_code == 409


def test_self_reported_facts_are_marked(desk, underwriter):
    first = desk.review()
    desk.sql("UPDATE applicants SET self_reported = true WHERE id = :id", id=first["applicant_id"])
    assert "Self-reported." in underwriter.submit(f"/console/applicants/{first['applicant_id']}/reviews").text
    assert "Self-reported." not in underwriter.get(address(first)).text


def test_a_tampered_result_shows_as_a_broken_chain(desk, underwriter):
    review = desk.review(sample("A103"))
    desk.sql(
        "UPDATE jobs SET outcome = replace(outcome, 'needs_review', 'approve') WHERE id = :id",
        id=review["id"],
    )
    page = underwriter.get(address(review))
    assert "The audit chain is broken" in page.text
    assert "Chain verified" not in page.text


def test_the_downloaded_bundle_verifies(desk, underwriter, tmp_path):
    review = desk.review()
    download = underwriter.get(f"{address(review)}/audit")
    (tmp_path / "bundle.json").write_bytes(download.content)
    assert download.headers["content-disposition"].startswith("attachment")
    assert (
        desk.cli("audit", "verify", tmp_path / "bundle.json", "--head", review["audit_head"]).returncode == 0
    )


@pytest.mark.parametrize(
    ("role", "shown", "refused"),
    [
        ("client", {"Edit", "New applicant"}, {"decisions", "reopen", "audit"}),
        (
            "auditor",
            {"Audit bundle", "Show raw responses"},
            {"decisions", "reopen", "reviews", "edit", "cancel"},
        ),
    ],
)
def test_roles_apply_as_in_the_api(desk, role, shown, refused):
    review, visitor = desk.review(), signed_in(desk, role)
    applicant = f"/console/applicants/{review['applicant_id']}"
    controls = "Edit|New applicant|Audit bundle|Show raw responses|Record the decision|Reopen"
    assert set(re.findall(controls, words(visitor.get(address(review))))) == shown

    answers = {
        "audit": visitor.get(f"{address(review)}/audit"),
        "decisions": visitor.submit(f"{address(review)}/decisions", outcome="approved"),
        "cancel": visitor.submit(f"{address(review)}/cancel"),
        **{action: visitor.submit(f"{applicant}/{action}") for action in ("reopen", "edit", "reviews")},
    }
    assert {action for action, answer in answers.items() if answer.status_code == 403} == refused


def test_markup_stays_text_and_a_client_never_gets_a_raw_reply(model_desk, model):
    said = {"rationale": "As <em>listed</em>.", "aside": "ONLY-IN-RAW"}
    model.script = except_for(ADVICE, lambda asked: sensible(asked) | said)
    record = sample(name=MARKUP, notes=MARKUP, employer=MARKUP, loan_type=MARKUP)
    review, visitor = model_desk.review(record, reference=MARKUP), signed_in(model_desk)
    applicant = f"/console/applicants/{review['applicant_id']}"
    pages = [visitor.get(path) for path in ("/console", applicant, f"{applicant}/edit")]
    pages += [visitor.get("/console", params={"q": MARKUP})]
    pages += [visitor.submit(f"{address(review)}/decisions", outcome="flagged", note=MARKUP)]

    for page in pages:
        assert "&lt;script&gt;" in page.raise_for_status().text
        assert not re.search("<img src=x|<script>|<em>", page.text)
    assert "ONLY-IN-RAW" in pages[-1].text
    assert "ONLY-IN-RAW" not in signed_in(model_desk, "client").get(address(review)).raise_for_status().text


def test_the_pages_say_that_a_batch_is_waiting_for_the_model(new_desk, model):
    desk = new_desk(model=model)
    visitor, model.script = signed_in(desk), lambda asked: Answer("Incorrect API key", status=401)
    review = desk.submit(priority="batch")
    wait_until(lambda: desk.logged("job_postponed"), "the review to wait")

    said = "Waiting for the model, whose latest calls failed (bad key)"
    wait_until(lambda: said in words(visitor.get(address(review))), "the page to say so")
    assert "The latest calls to the model failed (bad key)" in words(visitor.get("/console"))
    model.script = sensible
    desk.review()
    assert "latest calls" not in words(visitor.get("/console"))


def test_an_unpriced_review_never_reads_as_free(model_desk, model):
    model.script = lambda asked: Answer(sensible(asked), usage=None)
    steps = words(signed_in(model_desk).get(address(model_desk.review())), "timeline")
    assert ("Cost unknown for" in steps, "$" in steps) == (True, False)


def test_a_running_review_can_be_cancelled(model_desk, model):
    go_on = threading.Event()
    model.script = lambda asked: go_on.wait(60) and sensible(asked)
    review, visitor = model_desk.submit(), signed_in(model_desk)
    wait_until(lambda: model.requests, "the first call")
    visitor.submit(f"{address(review)}/cancel").raise_for_status()
    go_on.set()
    assert model_desk.ended(review)["status"] == "cancelled"
    assert "The review was cancelled" in visitor.get(address(review)).text


def test_the_form_reads_numbers_as_people_type_them_and_starts_one_review(desk, underwriter):
    typed = {
        "loan_type": "home",
        "requested_amount": " 45,00,000 ",
        "annual_income": "1,200,000.50",
        "credit_score": "735-739",
        "debt_to_income_ratio": "25%",
        "customer_id": "007",
        "attributes": "late_payments = 2\r\n\r\nbalance=-1,500",
    }
    form = underwriter.tokens(NEW) | typed | {"then": "review"}
    first, second = (underwriter.post(NEW, data=form).url.path for _ in range(2))

    review = desk.get(first.removeprefix("/console"))
    assert first == second
    assert len(desk.get("/reviews", applicant_id=review["applicant_id"])["items"]) == 1
    stored = desk.get(f"/applicants/{review['applicant_id']}")
    read = {"requested_amount": 4_500_000, "annual_income": 1_200_000.5}
    assert {name: stored[name] for name in typed} == typed | read | {
        "attributes": {"late_payments": 2, "balance": -1500}
    }


def test_the_form_marks_each_bad_field_and_keeps_what_was_typed(desk, underwriter):
    bad = {"requested_amount": "1,5", "credit_score": "good", "age": "30.5", "attributes": "no number"}
    typed = bad | {"applicant_id": fresh_id(), "loan_type": "home", "notes": "\r\nKeep </textarea> this"}
    refused = underwriter.submit(NEW, **typed)
    assert refused.status_code == 422
    assert marked(refused) == bad.keys()
    assert form_on(refused).items() >= typed.items()
    assert desk.api.get(f"/applicants/{typed['applicant_id']}").status_code == 404


def test_a_new_applicant_never_replaces_another(desk, underwriter):
    taken = desk.review()["applicant_id"]
    refused = underwriter.submit(NEW, applicant_id=taken, loan_type="auto", requested_amount="5")
    assert "Belongs to another application" in refused.text
    assert desk.get(f"/applicants/{taken}")["loan_type"] == "Home Loan"


def test_saving_an_untouched_form_changes_nothing(desk, underwriter):
    odd = {"name": " Two\nlines ", "notes": " a\r\nb\n", "credit_score": "780", "attributes": {"x": 0.00001}}
    review = desk.review(sample(**odd))
    edit = f"/console/applicants/{review['applicant_id']}/edit"
    assert "The record is saved." in underwriter.post(edit, data=form_on(underwriter.get(edit))).text
    assert not desk.ended(review)["record_changed"]
