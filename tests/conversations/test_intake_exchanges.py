"""Messages written without sight of the code, each with what a model that understands it reports."""

import json
from dataclasses import replace

import pytest

from loandesk.domain.conversations.intake.records import keyed_co_borrowers
from loandesk.reading.intake_chat.claimed_figures import Claim
from loandesk.reading.intake_chat.claims import Exchange
from loandesk.reading.intake_chat.plain import labelled_name, read_plainly
from tests.support.intake_messages import knowing
from tests.support.processes import REPOSITORY

LINES = (REPOSITORY / "tests/data/intake_exchanges.jsonl").read_text("utf-8").splitlines()
pytestmark = pytest.mark.parametrize("case", [*map(json.loads, LINES)], ids=range(1, len(LINES) + 1))


def keyed(fields):
    own = {name: value for name, value in fields.items() if name != "co_borrowers"}
    return own | keyed_co_borrowers(fields.get("co_borrowers", []))


def setting_of(case):
    setting = knowing({key: value for key, value in keyed(case["before"]).items() if value is not None}, None)
    return replace(setting, answers=setting.answers.model_copy(update={"asked": case["asked"]}))


def changes(setting, reading):
    before, after = setting.answers.values, setting.answers.after(reading).values
    keys = {key for key in {*before, *after} if before.get(key) != after.get(key)} | {*reading.unknown}
    return {key: after.get(key) for key in keys - {"currency"}}


def test_rules_record_what_was_meant_or_nothing(case):
    setting = setting_of(case)
    reading = read_plainly(case["text"], setting)
    assert reading is None or changes(setting, reading) == keyed(case["expected"])


def test_a_model_that_understands_is_never_overruled(case):
    setting = setting_of(case)
    known = [value for key, value in setting.answers.values.items() if key.endswith("name")]
    names = [name for name in (*known, labelled_name(case["text"])) if name]
    reading, _ = Exchange(case["text"], [], names, setting).reading([Claim(**one) for one in case["stated"]])
    assert changes(setting, reading) == keyed(case["expected"])
