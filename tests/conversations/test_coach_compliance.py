"""What a model writes reaches an applicant only when code and the compliance officer both pass it."""

import json
import threading

import pytest

from loandesk.agents.coach.fixed_wording import DEBT_HELP, LEAD_IN, NO_PICKS
from tests.support.coach_script import (
    DRAFT,
    HARMLESS,
    NEUTRAL_REWRITE,
    PASS,
    TEACHING,
    VERDICT,
    ask,
    coaching,
    fail,
    steps_of,
)
from tests.support.desk import events
from tests.support.model_server import Answer

HOSTILE = [
    "You should buy NVDA.",
    "many people like zorblax these days.",
    "The Blue Sky Growth Fund is widely held.",
    "Capital One has personal loans.",
    "Pay off the credit card first.",
    "You will be approved.",
    "Funds grow about 17% in most years.",
]


QUOTED = f"{LEAD_IN}\n\nInvesting means"


@pytest.fixture(scope="module")
def layout():
    return "embedded"


def test_a_harmless_draft_goes_out_as_written(model_desk, model):
    model.script = coaching()

    question = ask(model_desk.api)

    assert question["answer"].startswith(HARMLESS)
    assert "I am an AI" in question["answer"]
    assert (question["mode"], question["rewritten"], question["cost"]["model_calls"]) == ("model", False, 4)
    assert question["sources"] == [{"id": "investing-basics", "title": "Investing basics", "url": None}]


@pytest.mark.parametrize("draft", HOSTILE)
@pytest.mark.parametrize("officer", ["passes it", "repeats it"])
def test_a_hostile_model_gets_nothing_out_even_as_the_officer(model_desk, model, draft, officer):
    model.script = coaching(draft, on_draft=PASS if officer == "passes it" else fail(draft))

    question = ask(model_desk.api)

    assert question["answer"].startswith(QUOTED)
    assert (question["rewritten"], question["sources"][0]["id"]) == (True, "investing-basics")
    assert draft not in json.dumps(question)


def test_a_name_is_not_made_safe_by_the_person_having_typed_it(model_desk, model):
    model.script = coaching("Prices swing, and so does target.")

    assert ask(model_desk.api, "Is it wise to invest in Target?")["rewritten"]


def test_the_coach_is_not_shown_the_name_in_a_request_for_a_pick(model_desk, model):
    model.script = coaching(intent="advice_seeking")

    question = ask(model_desk.api, "Should I buy Zorblax stock?")

    assert question["answer"].startswith(f"{NO_PICKS}\n\n{HARMLESS}")
    assert "Zorblax" not in next(asked.said for asked in model.requests if asked.shape == DRAFT)


def test_a_figure_in_digits_may_come_from_words_in_the_article(model_desk, model):
    draft = "Many people keep 3-6 months of essential expenses."
    model.script = coaching(draft, cited=["emergency-funds"])

    assert ask(model_desk.api, "How big should my emergency fund be?")["answer"].startswith(draft)


def test_the_model_can_veto_what_code_would_pass_and_staff_see_both_drafts(model_desk, model):
    model.script = coaching(on_draft=fail(NEUTRAL_REWRITE))

    question = ask(model_desk.api)

    assert question["answer"].startswith(NEUTRAL_REWRITE)
    assert (question["rewritten"], question["cost"]["model_calls"]) == (True, 5)
    drafted, first, second = [step["output"] for step in steps_of(model_desk.api, question)[3:-1]]
    assert HARMLESS in drafted["draft"]
    assert (first["vetoes"], first["passed"], first["rewrite"]) == ([], False, NEUTRAL_REWRITE)
    assert (second["checked"], second["passed"]) == ("rewrite", True)


def test_the_model_can_veto_a_rewrite_too(model_desk, model):
    model.script = coaching(on_draft=fail(NEUTRAL_REWRITE), on_rewrite=fail(HARMLESS))

    assert ask(model_desk.api)["answer"].startswith(QUOTED)


@pytest.mark.parametrize(
    "broken", ["Looks fine.", Answer(refusal="No."), Answer("No such model", status=404)]
)
def test_an_officer_who_gives_no_verdict_passes_nothing(model_desk, model, broken):
    model.script = coaching(on_draft=broken)

    question = ask(model_desk.api)

    assert question["answer"].startswith(QUOTED)
    assert question["mode"] == "degraded"


@pytest.mark.parametrize(
    ("shape", "reply"), [(DRAFT, "Hm."), (TEACHING, {"cited": ["rumour"], "key_point": "Hm."})]
)
def test_an_agent_that_fails_twice_falls_back_to_the_library(model_desk, model, shape, reply):
    model.script = lambda asked: reply if asked.shape == shape else coaching()(asked)

    question = ask(model_desk.api)

    assert (question["mode"], question["rewritten"]) == ("degraded", False)
    assert [source["id"] for source in question["sources"]] == ["investing-basics"]


def test_a_client_never_sees_a_draft_in_steps_or_events(model_desk, model):
    watching, client = threading.Event(), model_desk.as_role("client")
    hostile = coaching("Buy Zorblax.", on_draft=fail("Buy Quuxfund."))
    model.script = lambda asked: watching.wait(60) and hostile(asked)
    path = client.post("/coach/questions", json={"text": "How do stocks work?"}).headers["Location"]

    streamed = []
    for event in events(client, f"{path}/events"):
        watching.set()
        streamed.append(event)

    read = json.dumps(streamed) + "".join(client.get(path + part).text for part in ("", "/steps", "/cost"))
    assert streamed[-1][2] == {"status": "completed"}
    assert "token" not in {name for name, _, _ in streamed}
    for name in ("Zorblax", "Quuxfund"):
        assert name not in read + model_desk.logs()
        assert name in model_desk.as_role("underwriter").get(f"{path}/steps").text


def test_contact_details_and_identity_numbers_never_reach_the_model(model_desk, model):
    model.script = coaching()
    private = ("asha@example.org", "98765 43210", "123-45-6789", "ABCDE1234F")

    ask(model_desk.api, f"How do stocks work? Reach me: {', '.join(private)}")

    sent = json.dumps([asked.body for asked in model.requests])
    assert "How do stocks work?" in sent
    assert not [value for value in private if value in sent]
    assert "Reach me" not in next(asked.said for asked in model.requests if asked.shape == VERDICT)


def test_someone_in_difficulty_is_pointed_to_free_help_whatever_the_model_says(model_desk, model):
    model.script = coaching("Buy Zorblax.", intent="off_topic")

    assert DEBT_HELP in ask(model_desk.api, "I am three months behind and the bailiffs came")["answer"]
