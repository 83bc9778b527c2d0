"""Fills a queue quickly, through the code that writes it but without running any review."""

import random
from datetime import timedelta

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.cases.history import Happening
from loandesk.domain.cases.standing import Advice
from loandesk.domain.values import now
from loandesk.jobs.transaction import transaction
from loandesk.store import applicants, case_changes
from loandesk.store.case_changes import CaseChange

FIRST_NAMES = ("Asha", "Ann Anna", "José", "Wei", "Maria", "Omar", "Priya", "John", "Zoë", "Kofi")
_STATUSES = {"flagged": "flagged", "closed": "approved"}


def made_up(count, stages=("to_decide",)):
    """Each is a record, and what its standing holds. The same count gives the same cases."""
    chance, today = random.Random(1), now().date()
    for number in range(count):
        surname = "".join(chance.choices("bcdfgklmnprst", k=7)).title()
        record = {
            "applicant_id": f"Q{number}",
            "name": f"{chance.choice(FIRST_NAMES)} {surname}",
            "loan_type": chance.choice(["Home Loan", "auto", "personal"]),
            "requested_amount": chance.randrange(1, 500) * 1000,
            "branch": f"Branch {chance.randrange(20)}",
            "application_date": str(today - timedelta(days=chance.randrange(34))),
        }
        advice = Advice(
            review_id=f"review-{number}",
            recommendation=chance.choice(["approve", "needs_review"]),
            risk_category=chance.choices(["high", "unknown", "medium", "low"], [1, 1, 3, 5])[0],
            concerns=chance.choices([0, 1, 2], [8, 1, 1])[0],
        )
        stage = chance.choice(stages)
        standing = {
            "stage": stage,
            "status": _STATUSES.get(stage, "reviewing"),
            "review_id": advice.review_id,
        }
        yield record, standing | {"advice": advice, "assigned_to": chance.choice([None] * 8 + ["Al", "Bo"])}


def add_cases(services, cases):
    batch = {record["applicant_id"]: (record, held) for record, held in cases}
    columns = {id_: applicants.record_columns(id_, Applicant(**each[0])) for id_, each in batch.items()}
    with transaction(services) as tx:
        stored = Happening("stored", "test", now(), {})
        tx.happened(*case_changes.add_new(tx.conn, columns, stored, 30))
        changes = [
            CaseChange(
                row,
                stored._replace(kind="review_completed", details={"review_id": f"review-of-{id_}"}),
                row.standing.but(**batch[id_][1]),
            )
            for id_, row in applicants.lock(tx.conn, batch).items()
        ]
        tx.happened(*case_changes.apply(tx.conn, changes))
