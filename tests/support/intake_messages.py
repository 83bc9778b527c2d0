"""Intake chats without a server, and the messages in tests/data with what each states."""

from datetime import date
from typing import NamedTuple

from loandesk.domain.conversations.intake.answers import Answers
from loandesk.domain.conversations.intake.readings import MessageReading
from loandesk.domain.conversations.intake.topics import ASKED
from loandesk.reading.intake_chat.plain import read_plainly
from loandesk.reading.intake_chat.statements import Setting
from tests.support.processes import REPOSITORY

TODAY = date(2026, 12, 26)
SHORT = {
    "type": "loan_type",
    "amount": "requested_amount",
    "term": "term_months",
    "income": "annual_income",
    "debt": "monthly_debt",
    "work": "employment_type",
    "years": "stable_income_years",
    "score": "credit_score",
    "value": "property_value",
    "property": "property_type",
    "down": "down_payment",
}
_FILLER = {
    "name": "Asha Rao",
    "loan_type": "home",
    "requested_amount": 4_500_000,
    "term_months": 240,
    "annual_income": 1_800_000,
    "monthly_debt": 5_000,
    "employment_type": "salaried",
    "employer": "Infosys",
    "stable_income_years": 6,
    "credit_score": 780,
    "property_value": 6_000_000,
    "property_type": "flat",
}


def knowing(values, currency="INR"):
    return Setting(Answers(values=values).after(MessageReading()), currency, TODAY)


def reached(asked, **changed):
    """A chat that has come to this question, or to its `end`."""
    names = [*ASKED, "end"]
    return knowing({name: _FILLER[name] for name in names[: names.index(asked)]} | changed)


class Case(NamedTuple):
    asked: str
    message: str
    expected: dict

    def read(self):
        """What the rules record, or None if they don't understand. `?` is "I don't know"."""
        setting = reached(self.asked)
        reading = read_plainly(self.message, setting)
        if reading is None:
            return None
        found = {name: str(value) for name, value in reading.values.items() if name != "currency"}
        found = {
            name: value
            for name, value in found.items()
            if name in self.expected or value != str(setting.answers.values.get(name))
        }
        return found | dict.fromkeys(reading.unknown, "?")


def cases(path=REPOSITORY / "tests/data/intake_messages.txt"):
    for line in path.read_text().splitlines():
        if line and not line.startswith("#"):
            asked, message, expected = (part.strip() for part in line.split("|"))
            pairs = (pair.strip().split("=") for pair in expected.split(";") if pair)
            yield Case(
                SHORT.get(asked, asked), message, {SHORT.get(name, name): value for name, value in pairs}
            )
