"""Once Loandesk knows an applicant's name, no model is shown it in the chat or by the coach."""

import json
import re

import pytest

from tests.support import coach_script
from tests.support.desk import fresh_id, sample
from tests.support.intake_chat import Chat, stating


@pytest.fixture(scope="module")
def layout():
    return "embedded"


@pytest.fixture
def reopened(model_desk, model):
    model.script, path = stating(), f"/applicants/{fresh_id()}"
    record = sample(name="Imelda Farthing", age=67, customer_id="KX-77")
    model_desk.api.put(path, json=record).raise_for_status()
    return Chat(model_desk, model_desk.api.post(f"{path}/reopen").raise_for_status().json())


def shown(model, *words):
    """Those of the words that are in any request."""
    assert model.requests
    bodies = json.dumps([asked.body for asked in model.requests], ensure_ascii=False)
    return [word for word in words if re.search(rf"\b{re.escape(word)}\b", bodies, re.IGNORECASE)]


def tell_both(chat, model, words):
    model.script = stating()
    chat.say(f"{words} I would like 20 years to repay")
    model.script = coach_script.coaching()
    coach_script.ask(chat.client, f"{words} How should I save for retirement?")


def test_the_stored_name_age_and_ids_are_hidden_when_the_applicant_types_them(reopened, model):
    said = f"It is Imelda\u00a0Far\u200bthing again, 67, customer KX–77, on file as {reopened.applicant_id}."

    tell_both(reopened, model, said)

    assert shown(model, "Imelda", "thing again", "67", "KX", reopened.applicant_id) == []
    assert shown(model, "20 years to repay", "save for retirement") == [
        "20 years to repay",
        "save for retirement",
    ]


def test_a_name_that_the_rules_read_is_recorded_and_hidden_from_that_message_on(model_desk, model):
    model.script, chat = stating(name="[name] [name]"), Chat(model_desk)

    assert chat.say("My name is Asha Rao, and we have our eye on a house")["fields"]["name"] == "Asha Rao"
    tell_both(chat, model, "Put it under Rao, Asha.")

    assert shown(model, "Asha", "Rao") == []


def test_a_name_that_only_the_model_found_is_hidden_afterwards(model_desk, model):
    model.script, chat = stating(name="Maria Lopez"), Chat(model_desk)
    assert chat.say("Folks know me as Maria Lopez, if that helps")["fields"] == {"name": "Maria Lopez"}
    model.reset()

    tell_both(chat, model, "Put it under Lopez, Maria.")

    assert shown(model, "Maria", "Lopez") == []


def test_a_corrected_name_is_recorded_and_every_version_stays_hidden(reopened, model):
    for name in ("Imelda Okoro", "Imelda Okafor"):
        assert reopened.say(f"Sorry, my name is {name}")["fields"]["name"] == name
    tell_both(reopened, model, "Not Farthing or Okoro but Okafor.")

    assert shown(model, "Imelda", "Farthing", "Okoro", "Okafor") == []


@pytest.mark.parametrize(
    ("field", "said", "words", "value"),
    [
        ("name", "Actually folks know me as Imelda Okoro", "[name] Okoro", "Imelda Okoro"),
        ("employer", "Actually my wages come from Farthing Mills", "[name] Mills", "Farthing Mills"),
    ],
)
def test_a_model_can_point_at_words_that_hold_a_hidden_name(reopened, model, field, said, words, value):
    model.script = stating(**{field: words})

    assert reopened.say(said)["fields"][field] == value
    assert shown(model, "Imelda", "Farthing") == []


def test_a_co_borrower_who_was_added_in_the_chat_is_hidden_too(reopened, model):
    reopened.edit(co_borrowers=[{"name": "Tobias Wren"}]).raise_for_status()

    tell_both(reopened, model, "Tobias agrees.")

    assert shown(model, "Tobias", "Wren") == []


def test_a_name_stays_hidden_after_staff_change_the_record(model_desk, reopened, model):
    path = f"/applicants/{reopened.applicant_id}"
    model_desk.api.put(path, json=sample(name="Zenobia Quill")).raise_for_status()

    tell_both(reopened, model, "The file had Farthing and now has Quill.")

    assert shown(model, "Farthing", "Quill") == []
