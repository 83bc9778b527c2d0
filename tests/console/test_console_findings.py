"""What a model found in the notes, on the review's page, and confirming the facts that it proposed."""

import html
import re

import pytest

from tests.console.lender import publish
from tests.console.reading import address, words
from tests.support.browser import MARKUP, signed_in
from tests.support.desk import sample
from tests.support.policies import packaged_text
from tests.support.review_script import ADVICE, PANEL, except_for, fact, finding, reading, sensible

JOB, SCORE, ARREARS = "Lleva 6 años en la empresa", "Su puntuación es 790", "Debe dos cuotas del coche"
RECORD = {"loan_type": "home", "requested_amount": 1_000_000, "debt_to_income_ratio": 20}
RECORD |= {"notes": f"{JOB}. {SCORE}. {ARREARS}."}
FACTS = [fact(JOB, "6"), fact(SCORE, "790", "plain", "credit_score")]
BEHIND = finding("arrears", ARREARS, "Two car payments are overdue.")
TENURE = "stable_income_years"


@pytest.fixture(scope="module")
def layout():
    return "embedded"


@pytest.fixture(scope="module")
def underwriter(model_desk):
    return signed_in(model_desk)


@pytest.fixture
def proposing(model_desk, model):
    model.script = reading(facts=FACTS)
    return model_desk.review(RECORD)


def marks(page):
    return [html.unescape(text) for text in re.findall("<mark[^>]*>(.*?)</mark>", page.text, re.DOTALL)]


def landed_on(desk, page):
    return desk.ended({"id": page.raise_for_status().url.path.rpartition("/")[2]})


def test_findings_and_proposed_facts_lead_the_page(model_desk, model, underwriter):
    model.script = reading(findings=[finding("strength", JOB, "A long tenure."), BEHIND], facts=FACTS[:1])
    page = underwriter.get(address(model_desk.review(RECORD | {"credit_score": 790})))
    card = words(page, "from-notes")
    assert page.text.index('id="from-notes"') < page.text.index('id="advice"')
    assert f"Behind on payments Holds the recommendation The model says: {BEHIND['text']} {ARREARS}" in card
    assert f"Stable income: 6 years Proposed, and not yet used {JOB} Policy if confirmed: Met Confirm" in card
    assert "A strength. The model says: A long tenure." in card
    assert "Confirm all" not in card
    assert marks(page) == [JOB, ARREARS]
    assert f"The model says: {BEHIND['text']}" in words(page, "advice")


def test_a_models_concern_is_not_offered_as_a_reason_for_denial(model_desk, model, underwriter):
    model.script = reading(findings=[BEHIND])
    review = model_desk.review(RECORD)
    assert "model_concern" in [reason["code"] for reason in review["result"]["reasons"]]
    page = underwriter.get(address(review))
    assert 'value="model_concern"' not in page.text
    assert BEHIND["text"] not in words(page, "decision")


def test_with_nothing_found_there_is_no_card(model_desk, model, underwriter):
    page = underwriter.get(address(model_desk.review(RECORD)))
    assert "from-notes" not in page.text
    assert ARREARS in words(page, "record")


def test_notes_that_nobody_read_stand_under_the_warning(desk):
    page = signed_in(desk).get(address(desk.review(RECORD)))
    assert f"Read them before you decide. The notes {JOB}" in words(page, "advice")


def test_a_disputed_fact_is_shown_with_its_quote(model_desk, model, underwriter):
    model.script = reading(contrary_quote="Es su hermano")
    notes = "Es su hermano. With the same employer for 5 years."
    page = underwriter.get(address(model_desk.review(RECORD | {"notes": notes})))
    assert "The stable income that the rules read is in doubt Holds" in words(page, "from-notes")
    assert marks(page) == ["Es su hermano"]


def test_markup_in_notes_and_findings_stays_text(model_desk, model, underwriter):
    quote = f"Owes {MARKUP} rent"
    model.script = reading(findings=[finding("arrears", quote, f"Late {MARKUP}")])
    page = underwriter.get(address(model_desk.review(RECORD | {"notes": f"</mark>{quote}."})))
    assert marks(page) == [quote]
    assert not re.search("<img src=x|<script>", page.text)


def test_confirming_reviews_again_once_and_names_who_confirmed(model_desk, proposing, underwriter):
    assert "Confirm all" in words(underwriter.get(address(proposing)), "from-notes")
    form = underwriter.tokens(address(proposing)) | {"facts": [TENURE, "credit_score"]}
    first, second = (underwriter.post(f"{address(proposing)}/confirmations", data=form) for _ in range(2))
    again = landed_on(model_desk, first)
    assert first.url == second.url
    assert again["result"]["recommendation"] == "approve"

    page = underwriter.get(address(again))
    for shown in (page, underwriter.get(f"/console/applicants/{again['applicant_id']}")):
        assert re.search(r"Credit score: 790 Confirmed by underwriter-key on \d+ \w+ \d{4}", words(shown))
        assert f'href="{address(proposing)}">The review that proposed it' in shown.text
    assert "790 from notes, confirmed Met" in words(page, "checks")
    assert "To verify" not in words(page, "checks")
    assert marks(page) == [JOB, SCORE]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ("review", "This review has been superseded, so"),
        ("edit", "The record has changed since this review. Review it again before"),
        ("flag", "The application is flagged."),
        ("reopen", "The application has been reopened. Review"),
    ],
)
def test_the_button_is_there_only_while_it_can_succeed(model_desk, proposing, underwriter, change, why):
    applicant = f"/applicants/{proposing['applicant_id']}"
    {
        "review": lambda: underwriter.submit(f"/console{applicant}/reviews"),
        "edit": lambda: model_desk.api.put(applicant, json=RECORD | {"requested_amount": 5}),
        "flag": lambda: underwriter.submit(f"{address(proposing)}/decisions", outcome="flagged", note="Ask."),
        "reopen": lambda: underwriter.submit(f"/console{applicant}/reopen"),
    }[change]().raise_for_status()
    page = underwriter.get(address(proposing))
    assert why in words(page, "from-notes")
    assert "/confirmations" not in page.text

    refused = underwriter.submit(f"{address(proposing)}/confirmations", facts=TENURE)
    assert refused.status_code == 409
    assert f"Nothing was confirmed. {why}" in words(refused)
    assert "Your decision" not in refused.text


def test_confirming_needs_the_role_the_token_and_a_proposed_fact(model_desk, proposing, underwriter):
    action, client = f"{address(proposing)}/confirmations", signed_in(model_desk, "client")
    assert "Only an underwriter or an admin can confirm" in words(client.get(address(proposing)))
    assert client.submit(action, facts=TENURE).status_code == 403
    assert underwriter.post(action, data={"facts": TENURE}).status_code == 403
    for bad in ([], ["age"], ["\0"]):
        refused = underwriter.submit(action, facts=bad)
        assert (refused.status_code, "Nothing was confirmed." in refused.text) == (422, True)


def test_the_policys_switches_show_on_its_page_and_on_a_review(new_desk, model):
    desk = new_desk(model=model)
    switches = "hold_on_findings: false, trust_model_facts: true"
    text = packaged_text().replace("require_panel: false", switches)
    version = publish(desk, text.replace("credit_score >= 750", "annual_income >= 500000"))
    income = fact("Gana 50000 al mes", "50000", "a_month", "annual_income")
    model.script = reading(findings=[BEHIND], facts=[income])
    visitor = signed_in(desk)
    about = words(visitor.get(f"/console/policies/{version}"))
    assert "Findings hold an approval No Uses proposed facts unconfirmed Yes" in about

    page = visitor.get(address(desk.review(RECORD | {"notes": f"Gana 50000 al mes. {ARREARS}."})))
    assert "Doesn't hold the recommendation" in words(page, "from-notes")
    assert "From the notes: annual income, INR 600,000 To verify" in words(page, "checks")
    assert marks(page) == ["Gana 50000 al mes", ARREARS]


def test_an_untraced_figure_is_marked_in_the_models_words(model_desk, model, underwriter):
    said = {"rationale": "A score of 780 allows 78 more."}
    model.script = except_for(ADVICE, lambda asked: sensible(asked) | said)
    agents = words(signed_in(model_desk, "client").get(address(model_desk.review())), "agents")
    assert "In the model's words A score of 780 allows 78 ? (not traced) more." in agents
    assert agents.count("could not be traced") == 1


def test_a_reviewers_own_concern_is_said_once(model_desk, model):
    opinion = {"analysis": "It is 17 too many", "decision": "flag", "concern_fields": []}
    model.script = except_for(PANEL, opinion)
    page = signed_in(model_desk, "client").get(address(model_desk.review(sample(), panel=True)))
    assert words(page, "agent-fraud").partition("Rests on")[0].count("too many") == 1
    assert "17 ? (not traced)" in words(page, "panel")


def test_what_was_set_aside_is_counted_and_not_repeated(model_desk, model):
    model.script = reading(findings=[finding("strength", "Owns a yacht", "A yacht.")])
    page = signed_in(model_desk, "client").get(address(model_desk.review(RECORD)))
    assert "1 item of the model's reading failed the checks on quotes" in words(page, "agents")
    assert "yacht" not in page.text
