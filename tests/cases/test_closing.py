"""A file goes on past approve or deny, and nobody's work is undone in silence."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.closing import LOW_SCORE, applicant_of, car, decide, in_days, key_named, where
from tests.support.desk import fresh_id

STRICT = {"Prefer": "handling=strict"}
LARGE = {"requested_amount": 600_000, "property_value": 900_000}


def address(review, decision):
    return f"/reviews/{review['id']}/decisions/{decision['id']}"


def second_approval(client, review, decision, agree=True):
    return client.post(
        f"{address(review, decision)}/second-approval", json={"agree": agree, "note": "Read it."}
    )


def refusal(answer):
    return answer.status_code, answer.json().get("code")


def test_an_approvals_conditions_are_cleared_one_by_one(desk, first, second):
    review = desk.review(car())
    terms, asked = (
        {"amount": 20_000, "interest_rate": 7.5, "term_months": 60},
        review["result"]["stipulations"],
    )

    made = decide(first, review, "approved", terms=terms, conditions=[*asked, "The title"]).json()

    assert (made["terms"], made["against_advice"], made["state"]) == (terms, False, "final")
    assert [each["id"] for each in made["conditions"]] == ["proof_of_insurance", "two_recent_pay_slips", "3"]
    for each in made["conditions"]:
        assert where(desk, review) == ("approved", "conditions")
        path = f"{address(review, made)}/conditions/{each['id']}/clear"
        second.post(path, json={"note": "Seen."}).raise_for_status()
        first.post(path).raise_for_status()
    cleared = desk.ended(review)["decision"]["conditions"]
    assert {(each["cleared_by"], each["note"]) for each in cleared} == {("Second Approver", "Seen.")}
    assert (where(desk, review), applicant_of(desk, review)["due_on"]) == (("approved", "closed"), None)
    assert first.post(f"{address(review, made)}/conditions/4/clear").status_code == 404

    amended = decide(first, review, "approved", conditions=["The title", "An invoice"], supersedes=made["id"])
    assert [each["cleared_by"] for each in amended.json()["conditions"]] == ["Second Approver", None]
    assert refusal(first.post(path)) == (409, "decision_not_in_force")


def test_a_decision_has_all_that_its_outcome_needs_and_nothing_else(desk, first):
    review = desk.review(car(credit_score=620))
    needed = {"needed": ["A pay slip"]}

    for outcome, fields, pointer in [
        ("counteroffered", {"reason_codes": LOW_SCORE}, "/terms"),
        ("counteroffered", {"terms": {"amount": 9000}}, "/reason_codes"),
        ("counteroffered", {"terms": {}, "reason_codes": LOW_SCORE}, "/terms"),
        ("approved", {"terms": {"amount": True}, "note": "Fine."}, "/terms"),
        ("denied", {"terms": {"amount": 9000}, "reason_codes": LOW_SCORE}, "/terms"),
        ("flagged", needed, "/needed"),
        ("incomplete", {"respond_by": in_days(5)}, "/needed"),
        ("incomplete", needed, "/respond_by"),
        ("incomplete", needed | {"respond_by": in_days(-1)}, "/respond_by"),
    ]:
        answer = decide(first, review, outcome, **fields)
        assert (answer.status_code, answer.json()["errors"][0]["pointer"]) == (422, pointer), fields
    assert where(desk, review) == ("reviewing", "to_decide")


@pytest.mark.parametrize(
    ("terms", "why"),
    [({"amount": 24_000}, "more than was reviewed"), ({"interest_rate": 3}, "under the policy's")],
)
def test_terms_beyond_the_review_go_against_the_advice(desk, first, terms, why):
    review = desk.review(car())

    assert why in decide(first, review, "approved", terms=terms).json()["detail"]
    assert decide(first, review, "approved", terms=terms, note="A staff loan.").json()["against_advice"]


def test_a_reason_that_the_review_did_not_find_is_recorded_and_strict_callers_must_explain_it(desk, first):
    review = desk.review(car(credit_score=790, property_value=10_000))
    codes = ["insufficient_collateral", *LOW_SCORE]

    for note in ("", "."):
        refused = decide(first, review, "denied", STRICT, reason_codes=codes, note=note)
        assert refusal(refused) == (422, "note_required")
    assert decide(first, review, "denied", reason_codes=codes).json()["reasons_not_found"] == LOW_SCORE


def test_an_approval_waits_for_another_person_where_the_policy_asks(desk, first, second):
    review = desk.review(car(**LARGE))

    made = decide(first, review, "approved").json()

    waiting = desk.ended(review)
    assert (made["state"], made["second_approval_because"]) == (
        "awaiting_second_approval",
        ["requested_amount > 500_000"],
    )
    assert (waiting["decision"], waiting["pending_decision"]) == (None, made)
    assert where(desk, review) == ("reviewing", "second_approval")
    for same_person in (first, desk.client(key_named(desk, "first  APPROVER"))):
        assert refusal(second_approval(same_person, review, made)) == (403, "same_person")
    assert second_approval(desk.as_role("client"), review, made).status_code == 403
    assert refusal(decide(second, review, "flagged", note="Wait.")) == (409, "decision_conflict")
    assert desk.api.post("/reviews/redo", json={"mode": "rules", "dry_run": True}).json()["matched"] == len(
        [
            each
            for each in desk.get("/reviews", awaiting_decision=True)["items"]
            if not each["pending_decision"]
        ]
    )

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: second_approval(second, review, made), range(4)))

    assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409]
    final = desk.ended(review)
    assert (final["decision"]["state"], final["decision"]["second_approval"]["by"]) == (
        "final",
        "Second Approver",
    )
    assert (where(desk, review), final["awaiting_decision"]) == (("approved", "closed"), False)


@pytest.mark.parametrize(
    ("changes", "outcome", "fields", "state"),
    [
        ({"credit_score": 520}, "approved", {}, "awaiting_second_approval"),
        ({"credit_score": None}, "approved", {}, "awaiting_second_approval"),
        ({"loan_type": "boat"}, "approved", {}, "awaiting_second_approval"),
        ({"currency": "EUR"}, "approved", {}, "awaiting_second_approval"),
        ({}, "approved", {"terms": {"amount": 2_000_000}}, "awaiting_second_approval"),
        (
            LARGE,
            "counteroffered",
            {"terms": {"amount": 550_000}, "reason_codes": LOW_SCORE},
            "awaiting_second_approval",
        ),
        ({"credit_score": 620}, "approved", {}, "final"),
        (LARGE, "denied", {"reason_codes": LOW_SCORE}, "final"),
    ],
)
def test_no_offer_gets_round_the_second_approver(desk, first, changes, outcome, fields, state):
    assert decide(first, desk.review(car(**changes)), outcome, note=".", **fields).json()["state"] == state


OFFERED = {"terms": {"amount": 25_000}, "conditions": ["Proof of insurance"]}


@pytest.mark.parametrize(
    ("changes", "approved", "against_advice", "state"),
    [
        ({}, OFFERED, False, "final"),
        ({}, OFFERED | {"terms": {"amount": 24_000}}, True, "final"),
        ({}, OFFERED | {"conditions": []}, True, "final"),
        ({"credit_score": 520}, OFFERED, True, "awaiting_second_approval"),
    ],
    ids=["as offered", "other terms", "a condition dropped", "the offer doesn't meet the policy"],
)
def test_accepting_a_counteroffer_that_meets_the_policy_is_no_override(
    desk, first, changes, approved, against_advice, state
):
    review = desk.review(car(requested_amount=30_000, **changes))
    offer = decide(
        first, review, "counteroffered", reason_codes=["insufficient_collateral"], **OFFERED
    ).json()

    made = decide(
        first, review, "approved", supersedes=offer["id"], note="Yes" * against_advice, **approved
    ).json()

    assert (made["against_advice"], made["state"]) == (against_advice, state)


@pytest.mark.parametrize(("amount", "state"), [(550_000, "final"), (560_000, "awaiting_second_approval")])
def test_terms_that_two_people_offered_need_no_second_approval_again(desk, first, second, amount, state):
    review = desk.review(car(**LARGE))
    terms = {"terms": {"amount": 550_000}, "reason_codes": LOW_SCORE, "note": "Less."}
    offer = decide(first, review, "counteroffered", **terms).json()
    second_approval(second, review, offer).raise_for_status()

    made = decide(first, review, "approved", supersedes=offer["id"], terms={"amount": amount})

    assert made.json()["state"] == state


def test_a_refused_approval_has_no_effect_and_leaves_the_denial_before_it(desk, first, second):
    review = desk.review(car(credit_score=520))
    denial = decide(first, review, "denied", reason_codes=LOW_SCORE).json()
    approval = decide(first, review, "approved", note="A guarantor.", supersedes=denial["id"]).json()
    assert where(desk, review) == ("denied", "second_approval")

    assert second_approval(second, review, approval, agree=False).json()["state"] == "refused"

    assert (where(desk, review), desk.ended(review)["decision"]) == (("denied", "notice_due"), denial)
    assert refusal(second_approval(second, review, approval)) == (409, "no_second_approval_due")


def test_a_waiting_approval_cannot_be_agreed_once_the_record_changes_and_lapses_with_a_new_review(
    desk, first, second
):
    review = desk.review(car(**LARGE))
    made = decide(first, review, "approved").json()
    desk.api.put(f"/applicants/{review['applicant_id']}", json=car(**LARGE, credit_score=500))

    assert refusal(second_approval(second, review, made)) == (409, "record_changed")
    desk.review(car(**LARGE), review["applicant_id"])
    assert refusal(second_approval(second, review, made)) == (409, "review_superseded")
    assert desk.get(f"/reviews/{review['id']}/decisions")["items"][0]["state"] == "lapsed"


def test_a_client_withdraws_an_application_but_cannot_hide_a_denial(desk, first):
    client, review, denied = desk.as_role("client"), desk.review(car()), desk.review(car(credit_score=500))
    decide(first, denied, "denied", reason_codes=LOW_SCORE).raise_for_status()
    path = f"/applicants/{review['applicant_id']}"

    answers = [client.post(f"{path}/withdraw", json={"reason": "Paid cash."}).json() for _ in range(2)]

    assert answers[0] == answers[1]
    assert (where(desk, review), desk.ended(review)["awaiting_decision"]) == (("withdrawn", "closed"), False)
    assert refusal(decide(first, review, "approved")) == (409, "applicant_withdrawn")
    assert refusal(client.put(path, json=car(credit_score=800))) == (409, "applicant_decided")
    assert refusal(client.post(f"/applicants/{denied['applicant_id']}/withdraw")) == (
        409,
        "applicant_decided",
    )
    assert first.post(f"{path}/reopen").json()["status"] == "intake"


def test_a_stale_if_match_stops_a_put_a_reopening_and_a_decision(desk, first, second):
    review = desk.review(car())
    path = f"/applicants/{review['applicant_id']}"
    read = first.get(path)
    before = {"If-Match": read.headers["ETag"]}
    first.put(f"{path}/assignment", json={"assigned_to": "second approver"}).raise_for_status()
    assert first.put(path, json=read.json(), headers=before).headers["ETag"] == before["If-Match"]

    approval = decide(second, review, "approved", before).json()

    stale = (412, "applicant_changed")
    assert refusal(first.post(f"{path}/reopen", headers=before)) == stale
    assert refusal(decide(first, review, "flagged", before, note="Wait.", supersedes=approval["id"])) == stale
    reopened = first.post(f"{path}/reopen", headers={"If-Match": first.get(path).headers["ETag"]})
    assert refusal(first.put(path, json=car(credit_score=710), headers=before)) == stale
    assert refusal(first.put(f"/applicants/{fresh_id()}", json=car(), headers=before)) == stale

    def save(score):
        return first.put(path, json=car(credit_score=score), headers={"If-Match": reopened.headers["ETag"]})

    with ThreadPoolExecutor(6) as pool:
        assert sorted(each.status_code for each in pool.map(save, range(751, 757))) == [200, *[412] * 5]


def test_the_history_says_who_did_what_and_why(desk, first):
    review = desk.review(car(credit_score=570))
    path = f"/applicants/{review['applicant_id']}"
    decide(first, review, "denied", reason_codes=LOW_SCORE, note="Too low.")
    first.post(f"{path}/reopen", json={"reason": "The bureau erred."})
    desk.as_role("client").put(path, json=car(credit_score=750))

    page = desk.get(f"{path}/history", limit=4)
    entries = page["items"] + desk.get(f"{path}/history", cursor=page["next_cursor"])["items"]

    assert [(each["kind"], each["by"], each["reason"]) for each in entries] == [
        ("stored", "admin-key", None),
        ("review_started", "admin-key", None),
        ("review_completed", "Loandesk", None),
        ("decided", "First Approver", "Too low."),
        ("reopened", "First Approver", "The bureau erred."),
        ("edited", "client-key", None),
    ]
    assert entries[-1]["details"] == {"before": {"credit_score": 570}, "after": {"credit_score": 750}}


def test_reviews_are_filtered_and_a_list_names_the_parameters_that_it_ignored(desk, first):
    branch = fresh_id()
    good, bad = desk.review(car(branch=branch)), desk.review(car(branch=branch, credit_score=500))
    first.put(f"/applicants/{good['applicant_id']}/assignment", json={"assigned_to": "First Approver"})

    def found(**wanted):
        return [each["id"] for each in desk.get("/reviews", branch=branch, **wanted)["items"]]

    assert found(loan_type="vehicle", mode="rules", since=in_days(-1), until=in_days(2)) == [
        bad["id"],
        good["id"],
    ]
    assert (
        found(risk_category="high")
        == found(policy_status="not_met")
        == found(since=bad["created_at"])
        == [bad["id"]]
    )
    assert found(assigned_to="First Approver") == found(until=bad["created_at"]) == [good["id"]]
    assert found(since="0001-01-01", until="9999-12-31") == [bad["id"], good["id"]]
    assert found(loan_type="home") == found(mode="model") == []
    assert refusal(
        first.put(f"/applicants/{bad['applicant_id']}/assignment", json={"assigned_to": "client-key"})
    ) == (422, "unknown_assignee")
    for path in ("/reviews", "/applicants", "/decisions", f"/reviews/{good['id']}/steps"):
        assert desk.get(path, risk="high", limit=1)["ignored_parameters"] == ["risk"]
        assert "ignored_parameters" not in desk.get(path, limit=1)
        assert refusal(desk.api.get(path, params={"risk": "high"}, headers=STRICT)) == (
            422,
            "unknown_parameter",
        )


def test_every_denial_is_in_one_export_with_its_reasons_and_derived_ratios(desk, first):
    branch = fresh_id()
    overturned, against = (
        desk.review(car(branch=branch, credit_score=score, name="=cmd")) for score in (620, 790)
    )
    denial = decide(first, overturned, "denied", reason_codes=LOW_SCORE).json()
    decide(first, overturned, "approved", note="A guarantor.", supersedes=denial["id"]).raise_for_status()
    decide(first, against, "denied", reason_codes=LOW_SCORE, note="A newer report.").raise_for_status()
    wanted = {"branch": branch, "outcome": "denied", "since": in_days(-1), "until": in_days(2)}

    def rows_of(path, **params):
        return list(
            csv.DictReader(io.StringIO(desk.api.get(path, params=params).content.decode("utf-8-sig")))
        )

    rows = rows_of("/exports/decisions", **wanted)

    told = (
        "in_force",
        "applicant_status",
        "against_advice",
        "reasons_not_found",
        "reviewed_loan_to_value",
        "name",
    )
    assert [[row[name] for name in told] for row in rows] == [
        ["true", "denied", "true", LOW_SCORE[0], "80", "'=cmd"],
        ["false", "approved", "false", "", "80", "'=cmd"],
    ]
    assert [[row[f"next_{name}"] for name in ("outcome", "note", "against_advice")] for row in rows] == [
        ["", "", ""],
        ["approved", "A guarantor.", "true"],
    ]
    assert rows[1]["reasons"] == "The credit score is below the minimum"
    assert [each["id"] for each in desk.get("/decisions", **wanted)["items"]] == [
        row["decision_id"] for row in rows
    ]
    cursor = desk.get("/decisions", **wanted, limit=1)["next_cursor"]
    assert [each["id"] for each in desk.get("/decisions", **wanted, cursor=cursor)["items"]] == [denial["id"]]
    assert len(desk.get("/decisions", branch=branch, against_advice=True)["items"]) == 2
    assert desk.get("/decisions", branch=branch, until=denial["decided_at"])["items"] == []
    assert refusal(desk.api.get("/exports/decisions", params={"outcomes": "denied"})) == (
        422,
        "unknown_parameter",
    )
    [result] = [row for row in rows_of("/exports/results") if row["review_id"] == overturned["id"]]
    assert float(result["reviewed_debt_to_income_ratio"]) == pytest.approx(10.0152)
