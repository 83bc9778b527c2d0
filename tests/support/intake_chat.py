"""Holding an intake chat over HTTP, and what a model answers in one."""

from tests.support.desk import WAIT
from tests.support.review_script import sensible

READING = "IntakeAnswers"
HOME_LOAN = (
    "I'm Asha Rao. I need a home loan of 45 lakh over 20 years. I earn 2 lakh a month and pay 5,000 in EMIs. "
    "I'm salaried at Infosys, 6 years there. CIBIL is around 770-790. It's a flat worth 60 lakh."
)
HOME_FIELDS = {
    "name": "Asha Rao",
    "loan_type": "home",
    "requested_amount": 4_500_000,
    "term_months": 240,
    "annual_income": 2_400_000,
    "monthly_debt": 5_000,
    "employment_type": "salaried",
    "employer": "Infosys",
    "stable_income_years": 6,
    "credit_score": "770-790",
    "property_value": 6_000_000,
    "property_type": "flat",
    "down_payment": 1_500_000,
}


class Chat:
    """As the applicant, with the token in the link."""

    def __init__(self, desk, opened=None, **body):
        self.opened = opened or desk.api.post("/intakes", json=body or None).raise_for_status().json()
        self.path = f"/intakes/{self.opened.get('intake_id') or self.opened['id']}"
        self.applicant_id = self.opened["applicant_id"]
        self.client = desk.client(self.opened["applicant_url"].partition("#token=")[2])

    def send(self, text, headers=None):
        return self.client.post(f"{self.path}/messages", json={"text": text}, headers=headers)

    def say(self, text):
        message = self.send(text, WAIT).raise_for_status().json()
        assert message["status"] == "completed"
        return message

    def ended(self, sent):
        return self.client.get(sent.headers["location"], headers=WAIT).raise_for_status().json()

    def state(self):
        return self.client.get(self.path).raise_for_status().json()

    def edit(self, **fields):
        return self.client.patch(self.path, json={"fields": fields})

    def submit(self, headers=None):
        return self.client.post(f"{self.path}/submit", headers=headers)


def stated(field, value, unit=None, change="set", words=None):
    return {"words": words or value, "field": field, "value": value, "unit": unit, "change": change}


def stating(*answers, **values):
    """A script that reports these answers, and these values for these fields."""
    answers = [*answers, *(stated(field, value) for field, value in values.items())]
    return lambda asked: {"answers": answers} if asked.shape == READING else sensible(asked)
