"""The answers as the person is asked to confirm them."""

from collections.abc import Iterator

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import REQUIRED
from loandesk.domain.application.describing import describe_value
from loandesk.domain.conversations.intakes import Detail
from loandesk.domain.policy.evaluator import evaluate
from loandesk.domain.policy.policy import Policy
from loandesk.reading.intake_chat.answers import Answers
from loandesk.reading.intake_chat.fields import label_of, wanted
from loandesk.reading.intake_chat.replies import shown


def details(answers: Answers, policy: Policy) -> Iterator[Detail]:
    fields = answers.fields
    for name in wanted(fields):
        text = shown(name, fields) if name in fields else "Not given" if name in answers.unknown else None
        yield Detail(field=name, label=label_of(name), text=text)
    if "down_payment" in fields:
        label = "Down payment" if "down_payment" in answers.values else "Down payment (worked out)"
        yield Detail(field="down_payment", label=label, text=shown("down_payment", fields))
    if fields.keys() >= set(REQUIRED):
        applicant = Applicant.model_validate(fields)
        ratio = evaluate(policy, applicant).facts.get("debt_to_income_ratio")
        if ratio and ratio.is_exact:
            text = describe_value("debt_to_income_ratio", ratio.low, places=1)
            yield Detail(field="debt_to_income_ratio", label="Debt-to-income (at an assumed rate)", text=text)
