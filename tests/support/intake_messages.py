"""Natural messages and what each should record, from tests/data/intake_messages.txt."""

from typing import NamedTuple

from loandesk.reading.intake_chat.answers import Answers
from loandesk.reading.intake_chat.fields import FIELDS
from loandesk.reading.intake_chat.reader import read_message
from tests.support.processes import REPOSITORY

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


class Case(NamedTuple):
    asked: str
    message: str
    expected: dict

    def read(self):
        """What is recorded, in a chat that has reached the question. `?` is "I don't know"."""
        names = [*FIELDS, "end"]
        earlier = names[: names.index(self.asked)]
        answers = Answers(
            values={name: _FILLER[name] for name in earlier},
            asked=self.asked if self.asked in FIELDS else None,
            latest=tuple(earlier[-1:]),
        )
        reading = read_message(self.message, answers, "INR")
        found = {name: str(value) for name, value in reading.values.items() if name != "currency"}
        found = {
            name: value
            for name, value in found.items()
            if name in self.expected or value != str(answers.values.get(name))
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
