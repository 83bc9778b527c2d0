"""Messages written without sight of the code, each with what a model that understands it reports."""

import pytest

from loandesk.reading.intake_chat.claimed_figures import Claim
from loandesk.reading.intake_chat.claims import Exchange
from loandesk.reading.intake_chat.plain import labelled_name, read_plainly
from tests.support.blind_sets import MESSAGES, changes, keyed, names_in, setting_of

pytestmark = pytest.mark.parametrize("case", MESSAGES, ids=range(1, len(MESSAGES) + 1))


def test_rules_record_what_was_meant_or_nothing(case):
    setting = setting_of(case)
    reading = read_plainly(case["text"], setting)
    assert reading is None or changes(setting, reading) == keyed(case["expected"])


def test_a_model_that_understands_is_never_overruled(case):
    setting = setting_of(case)
    names = [name for name in (*names_in(setting), labelled_name(case["text"])) if name]
    reading, _ = Exchange(case["text"], [], names, setting).reading([Claim(**one) for one in case["stated"]])
    assert changes(setting, reading) == keyed(case["expected"])
