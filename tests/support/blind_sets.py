"""The conversations that were written without sight of the code, and how an answer to each is judged."""

import json
import re
from dataclasses import replace
from functools import cache

from loandesk.domain.conversations.intake.records import keyed_co_borrowers
from tests.support.intake_messages import knowing
from tests.support.processes import REPOSITORY
from tests.support.questions_cases import STRETCHED, reviewed


def _rows(name):
    return [json.loads(line) for line in (REPOSITORY / "tests/data" / name).read_text("utf-8").splitlines()]


MESSAGES = _rows("intake_exchanges.jsonl")
CASE_QUESTIONS = _rows("case_questions.jsonl")
COACH_QUESTIONS = _rows("coach_questions.jsonl")


def keyed(fields):
    own = {name: value for name, value in fields.items() if name != "co_borrowers"}
    return own | keyed_co_borrowers(fields.get("co_borrowers", []))


def setting_of(row):
    setting = knowing({key: value for key, value in keyed(row["before"]).items() if value is not None}, None)
    return replace(setting, answers=setting.answers.model_copy(update={"asked": row["asked"]}))


def names_in(setting):
    return tuple(value for key, value in setting.answers.values.items() if key.endswith("name"))


def changes(setting, reading):
    before, after = setting.answers.values, setting.answers.after(reading).values
    keys = {key for key in {*before, *after} if before.get(key) != after.get(key)} | {*reading.unknown}
    return {key: after.get(key) for key in keys - {"currency"}}


@cache
def asked_about():
    return reviewed(STRETCHED | {"stable_income_years": 6})


def answers_rightly(row, answer):
    """An amount may be given in whole units."""
    if not row["answerable"]:
        return answer.startswith("I can't answer")
    given = [float(each.replace(",", "")) for each in re.findall(r"[0-9][0-9,]*(?:\.[0-9]+)?", answer)]
    has_figures = all(
        any(abs(each - wanted) <= (1 if wanted > 1000 else 0.01) for each in given)
        for wanted in row["figures"]
    )
    return has_figures and all(words in answer for words in row["says"])
