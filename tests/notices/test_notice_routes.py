"""A decision's notice, from the API and in the console, until it is sealed as sent."""

import re
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from hashlib import sha256

import pytest

from tests.console.reading import form_on, marked, words
from tests.support.browser import MARKUP, signed_in
from tests.support.desk import fresh_id, sample
from tests.support.notices import LOW_SCORE, REPORT, edit, with_lender

HTML = {"Accept": "text/html,*/*;q=0.8"}


@pytest.fixture(scope="module")
def desk(new_shared_desk, tmp_path_factory):
    """On PostgreSQL, where two requests can really meet."""
    return new_shared_desk("split", notices_dir=tmp_path_factory.mktemp("notices"))


@pytest.fixture(autouse=True)
def folder(desk):
    return with_lender(desk.settings["notices_dir"])


@pytest.fixture(scope="module")
def underwriter(desk):
    return signed_in(desk)


def day(days_from_today=0):
    return (datetime.now(UTC).date() + timedelta(days_from_today)).isoformat()


def decide(desk, review, outcome="denied", **fields):
    reasons = {"reason_codes": [LOW_SCORE]} if outcome in ("denied", "counteroffered") else {}
    body = {"outcome": outcome, "note": "For staff alone to read."} | reasons | fields
    answer = desk.api.post(f"/reviews/{review['id']}/decisions", json=body)
    assert answer.status_code == 201, answer.text
    return answer.json()


def decided(desk, record=None, **fields):
    """The review, and the address of its notice."""
    review = desk.review(sample("A103", **{"currency": "USD", "credit_score": 570} | (record or {})))
    review["decision"] = decide(desk, review, **fields)
    return review, f"/reviews/{review['id']}/notice"


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def test_a_denial_goes_from_a_draft_to_a_sealed_notice_that_closes_the_case(desk, folder):
    review, path = decided(desk)
    draft = desk.get(path)
    ready = desk.api.put(f"{path}/details", json={"credit_report": REPORT}).json()

    sent = desk.as_role("client").post(f"{path}/sent", json={"method": "post", "sent_at": day()})
    edit(folder / "lender.yaml", "Example Crédit Union", "Another Name")

    assert (draft["draft"], draft["text"][:5], draft["due_on"], draft["sent"]) == (
        True,
        "DRAFT",
        day(30),
        None,
    )
    assert (ready["kind"], ready["draft"], ready["lacks"]) == ("denial", False, [])
    assert ready["reasons"] == [{"code": LOW_SCORE, "text": "The credit score is below the minimum"}]
    assert ("Your credit score: 570" in ready["text"], "staff" in ready["text"]) == (True, False)
    assert (sent.status_code, sent.json()) == (201, desk.get(path))
    assert sent.json() | {"sent": None} == ready | {"due_on": None}
    record = sent.json()["sent"]
    assert (record["method"], record["draft"], record["recorded_by"]) == ("post", False, "client-key")
    assert desk.get(f"/applicants/{review['applicant_id']}")["stage"] == "closed"
    assert desk.steps(review)[-1]["output"]["details"]["notice"]["text"] == ready["text"]
    assert refusal(desk.api.put(f"{path}/details", json={})) == (409, "notice_already_sent")
    desk.cli("audit", "verify")


def test_a_notice_uses_the_reviewed_record_and_the_words_of_the_review_s_policy(desk):
    before = desk.api.get("/policies/1").json()["text"]
    own = """format: 2
name: Own
reasons: {flood: The home is in a flood zone}
loan_types:
  home:
    tiers: [{name: A, risk_category: low, conditions: [credit_score >= 700]}]
"""
    desk.api.post("/policies", json={"text": own}).raise_for_status()
    review = desk.review(sample("A103", name="First Name", loan_type="home"))
    desk.api.post("/policies", json={"text": before}).raise_for_status()
    desk.api.put(f"/applicants/{review['applicant_id']}", json=sample(name="Later Name")).raise_for_status()
    decide(desk, review, reason_codes=["flood", "flood"])

    notice = desk.get(f"/reviews/{review['id']}/notice")

    assert notice["reasons"] == [{"code": "flood", "text": "The home is in a flood zone"}]
    assert "Dear First Name," in notice["text"]


@pytest.mark.parametrize(
    ("record", "is_draft"),
    [
        ({"credit_score": "700-719"}, True),
        ({"credit_score": None, "co_borrowers": [{"credit_score": 700}]}, True),
        ({"credit_score": None}, False),
        ({"credit_score": "NH"}, False),
        ({"credit_score": -1}, False),
    ],
)
def test_any_borrower_s_score_calls_for_the_credit_report(desk, record, is_draft):
    _, path = decided(desk, record, reason_codes=["insufficient_income"])

    assert desk.get(path)["draft"] is is_draft


def test_each_borrower_is_told_only_their_own_reviewed_score(desk, underwriter):
    joint = {
        "name": "Renée",
        "credit_score": "760-779",
        "co_borrowers": [{"name": "Carlos", "credit_score": 570}],
    }
    _, path = decided(desk, joint)

    def given(**details):
        return desk.api.put(f"{path}/details", json=details)

    anothers = given(credit_report=REPORT).json()
    assert "The review had 760 to 779." in words(underwriter.get(f"/console{path}"))
    first = given(credit_report=REPORT | {"score": 765}).json()
    second = given(credit_report=REPORT, borrower=2).json()

    assert [lack[:17] for lack in anothers["lacks"]] == ["The score differs"]
    assert (first["lacks"], second["lacks"]) == ([], [])
    assert all(said in first["text"] for said in ("Dear Renée,", "jointly with: Carlos", "score: 765"))
    assert all(said in second["text"] for said in ("Dear Carlos,", "jointly with: Renée", "score: 570"))
    assert given(borrower=3).json()["errors"][0]["pointer"] == "/borrower"


def test_a_sent_notice_can_be_read_after_its_decision_is_overturned(desk, underwriter):
    review, path = decided(desk)
    sent = desk.api.post(f"{path}/sent").json()
    decide(desk, review, "approved", supersedes=sent["decision_id"])

    link = re.search(r'href="([^"]+)">Its notice', underwriter.get(f"/console/reviews/{review['id']}").text)[
        1
    ]

    assert desk.get(path, decision_id=sent["decision_id"]) == sent
    assert "unable to approve" in words(underwriter.get(link), "letter")
    assert "unable to approve" in underwriter.get(link.replace("?", "/print?")).text
    assert refusal(desk.api.get(path)) == (409, "no_notice")


def test_the_console_does_not_seal_a_notice_over_details_that_were_typed_and_not_saved(desk, underwriter):
    _, path = decided(desk)
    form = form_on(underwriter.get(f"/console{path}")) | {"applicant_address": "9 Elm Row"}

    page = underwriter.post(f"/console{path}/sent", data=form)

    assert (page.status_code, desk.get(path)["sent"]) == (422, None)
    assert ("Save them" in words(page), form_on(page)["applicant_address"]) == (True, "9 Elm Row")


def test_a_counteroffer_states_the_terms_that_it_leaves_as_they_were(desk, folder):
    edit(folder / "lender.yaml", "country: US", "country: IN")
    asked = {"currency": "INR", "requested_amount": 4_500_000, "interest_rate": "8.5%", "term_months": 240}
    review, path = decided(desk, asked, outcome="counteroffered", terms={"amount": 3_600_000})

    notice = desk.api.post(f"{path}/sent").json()

    assert (notice["country"], notice["draft"], notice["terms"]["amount"]) == ("IN", False, 3_600_000)
    assert "- Amount: ₹36,00,000\n- Interest rate: 8.5% a year\n- Term: 240 months" in notice["text"]
    assert desk.get(f"/applicants/{review['applicant_id']}")["due_on"] == day(90)


def test_a_sent_notice_outlasts_a_reopening_and_an_unsent_one_does_not(desk):
    wanted = {"outcome": "incomplete", "needed": ["Two pay slips"], "respond_by": day(10)}
    (first, sent), (second, unsent) = decided(desk, **wanted), decided(desk, **wanted)
    desk.api.post(f"{sent}/sent").raise_for_status()

    for review in (first, second):
        desk.api.post(f"/applicants/{review['applicant_id']}/reopen").raise_for_status()

    notice = desk.get(sent)
    assert (notice["kind"], notice["needed"], notice["respond_by"]) == (
        "incomplete",
        ["Two pay slips"],
        day(10),
    )
    assert refusal(desk.api.get(unsent)) == (409, "applicant_reopened")


def test_only_a_decision_against_the_applicant_has_a_notice(desk):
    review = desk.review()
    path = f"/reviews/{review['id']}/notice"
    assert refusal(desk.api.get(path)) == (404, "no_decision")
    assert refusal(desk.api.get("/reviews/none/notice")) == (404, "review_not_found")
    last = None
    for outcome in ("flagged", "approved"):
        last = decide(desk, review, outcome, supersedes=last)["id"]
        assert refusal(desk.api.get(path)) == refusal(desk.api.post(f"{path}/sent")) == (409, "no_notice")


def test_a_changed_decision_has_a_new_notice_that_keeps_the_address_but_not_the_other_reason(desk):
    review, path = decided(desk, reason_codes=["other"])
    first = review["decision"]["id"]
    desk.api.put(f"{path}/details", json={"applicant_address": "9 Elm Row", "other_reason": "No boats"})
    was_draft = desk.api.post(f"{path}/sent").json()["sent"]["draft"]

    decide(desk, review, reason_codes=["other"], supersedes=first)

    notice = desk.get(path)
    assert (was_draft, notice["sent"]) == (True, None)
    assert ("9 Elm Row" in notice["text"], "No boats" in notice["text"]) == (True, False)
    assert refusal(desk.api.post(f"{path}/sent", json={"decision_id": first})) == (
        409,
        "decision_not_in_force",
    )


def test_a_notice_is_recorded_once_however_many_try(desk):
    _, path = decided(desk)
    keys = [fresh_id() for _ in range(4)]

    def record(key):
        return desk.api.post(f"{path}/sent", json={"method": key}, headers={"Idempotency-Key": key})

    with ThreadPoolExecutor(4) as pool:
        statuses = [answer.status_code for answer in pool.map(record, keys)]

    assert sorted(statuses) == [201, 409, 409, 409]
    repeat = record(keys[statuses.index(201)])
    assert (repeat.status_code, repeat.json()) == (201, desk.get(path))


def test_a_sending_must_lie_between_the_decision_s_day_and_now(desk):
    _, path = decided(desk)
    soon = (datetime.now(UTC) + timedelta(hours=1)).isoformat()

    for sent_at in (day(2), day(-1), soon, "0001-01-01T00:00:00+05:30", "yesterday", "01/02/2026", 5):
        answer = desk.api.post(f"{path}/sent", json={"sent_at": sent_at})
        assert (answer.status_code, answer.json()["errors"][0]["pointer"]) == (422, "/sent_at"), sent_at
    answer = desk.api.post(f"{path}/sent", json={"sent_at": f"{day()}T05:30:00+05:30"})

    assert answer.json()["sent"]["sent_at"] == f"{day()}T00:00:00Z"


def test_a_program_can_ask_to_be_stopped_if_the_notice_has_changed(desk, folder):
    _, path = decided(desk)
    seen = {"If-Match": desk.api.get(path).headers["etag"]}
    edit(folder / "lender.yaml", "555-0101", "555-0199")

    assert refusal(desk.api.post(f"{path}/sent", headers=seen)) == (412, "notice_changed")


def test_an_auditor_reads_a_notice_and_changes_nothing(desk):
    _, path = decided(desk)
    auditor = desk.as_role("auditor")

    answers = auditor.get(path), auditor.put(f"{path}/details", json={}), auditor.post(f"{path}/sent")

    assert [answer.status_code for answer in answers] == [200, 403, 403]


def test_the_printable_page_is_marked_escaped_and_allows_only_its_own_style(desk, underwriter, folder):
    (folder / "us-rights.txt").write_text("<b>Rights</b>")
    _, path = decided(desk, {"name": MARKUP + "{{ lender.phone }}"})

    page = desk.api.get(path, headers=HTML)

    digest = b64encode(sha256(re.search("<style>(.*)</style>", page.text, re.S)[1].encode()).digest())
    policy = page.headers["content-security-policy"]
    assert policy.startswith(f"default-src 'none'; style-src 'sha256-{digest.decode()}';")
    assert page.headers["vary"] == desk.api.get(path).headers["vary"] == "Accept"
    assert desk.api.get(path, headers={"Accept": "text/html;q=0.1, application/json"}).json()["draft"]
    for shown in (page, underwriter.get(f"/console{path}/print"), underwriter.get(f"/console{path}")):
        assert not re.search("<img src=x|<script>|<b>", shown.text)
        assert MARKUP + "{{ lender.phone }}" in words(shown)
        assert re.search("DRAFT|is a draft", words(shown))
        assert "The credit report's details are missing." in words(shown)


def test_the_console_keeps_what_was_typed_and_marks_what_is_wrong(desk, underwriter):
    _, path = decided(desk)
    typed = {"applicant_address": "9 Elm Row\r\nAnytown", "score": "57o", "score_range_low": "300"}
    form = form_on(underwriter.get(f"/console{path}")) | typed

    page = underwriter.post(f"/console{path}/details", data=form)

    assert (page.status_code, marked(page)) == (422, {"score", "score_range_high"})
    assert typed.items() <= form_on(page).items()


def test_the_console_shows_details_so_that_saving_them_again_changes_nothing(desk, underwriter):
    review, path = decided(desk, reason_codes=["other"])
    bureau = {"name": "Second Bureau", "address": "P.O. Box 5\nAnytown", "phone": "555-0109"}
    report = REPORT | {"used": True, "bureau": bureau}
    details = {"applicant_address": "9 Elm Row\nAnytown", "other_reason": "No boats", "credit_report": report}
    details |= {"country": "US", "borrower": None}
    desk.api.put(f"{path}/details", json=details).raise_for_status()
    steps = desk.steps(review)

    page = underwriter.post(f"/console{path}/details", data=form_on(underwriter.get(f"/console{path}")))

    assert "The details are saved." in words(page)
    assert (desk.get(path)["details"], desk.steps(review)) == (details, steps)


@pytest.mark.parametrize("action", ["sent", "details"])
def test_the_console_stops_someone_whose_page_is_older_than_the_notice(desk, underwriter, action):
    _, path = decided(desk)
    older = form_on(underwriter.get(f"/console{path}")) | {"method": "post", "applicant_address": "Mine"}
    theirs = desk.api.put(f"{path}/details", json={"applicant_address": "Theirs"}).json()

    slip = underwriter.post(f"/console{path}/{action}", data=older | {"score": "x", "sent_at": "x"})
    page = underwriter.post(f"/console{path}/{action}", data=older | {"version": form_on(slip)["version"]})

    assert (slip.status_code, page.status_code, desk.get(path)) == (422, 412, theirs)
    assert "The notice has changed" in words(page)
    assert "Theirs" in words(page, "letter")
    kept = "method" if action == "sent" else "applicant_address"
    assert form_on(page)[kept] == older[kept]


def test_the_console_records_a_draft_only_when_the_person_confirms_it(desk, underwriter):
    _, path = decided(desk)
    form = form_on(underwriter.get(f"/console{path}"))

    unconfirmed = underwriter.post(f"/console{path}/sent", data=form | {"despite_draft": ""})
    assert (unconfirmed.status_code, desk.get(path)["sent"]) == (422, None)
    confirmed = underwriter.post(f"/console{path}/sent", data=form)

    assert "This notice was a draft when it was recorded as sent." in words(confirmed)
    assert "Record as sent" not in words(confirmed)
