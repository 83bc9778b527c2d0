"""The documents that applicants bring to a chaos run, and what each calls for."""

from datetime import timedelta
from typing import NamedTuple

from tests.chaos.calling import until_accepted
from tests.support.desk import sample
from tests.support.document_script import PAID_ON, send, slip


class Paper(NamedTuple):
    kind: str
    stated_income: int
    found_income: int
    outcome: str
    recommendation: str


# Without its document, each of these applicants is advised "approve".
PAPERS = (
    Paper("pay_slip", 3_000_000, 1_200_000, "contradicted", "needs_review"),
    Paper("bank_statement", 3_000_000, 978_000, "contradicted", "needs_review"),
    Paper("pay_slip", 1_200_000, 1_200_000, "verified", "approve"),
    Paper("bank_statement", 1_200_000, 978_000, "unverified", "approve"),  # deposits never verify
)


class Upload(NamedTuple):
    id: str
    content: bytes
    paper: Paper


def add_with_a_document(run, applicant_id, turn):
    """Gives the record. It doesn't wait for the reading, so the review has to."""
    paper, api = PAPERS[turn % len(PAPERS)], run.desk.api
    record = sample("A101", annual_income=paper.stated_income)
    name, content = _slip(turn) if paper.kind == "pay_slip" else _bank_file(turn)
    until_accepted(run, "applicant", lambda: api.put(f"/applicants/{applicant_id}", json=record))
    # With no Idempotency-Key, since the same bytes must give the same document.
    document = until_accepted(
        run, "document", lambda: send(api, applicant_id, content, name, headers={}), twice=turn % 5 == 0
    )
    run.uploads[applicant_id] = Upload(document["id"], content, paper)
    return record


def _slip(turn):
    """No two files are alike, so that a mix-up would show."""
    return "slip.pdf", slip(below=f"Slip number {turn}")


def _bank_file(turn):
    """It covers a month, or its one salary would say nothing of the income."""
    lines = (
        "Date,Description,Amount,Balance",
        f"{PAID_ON - timedelta(days=30)},GROCER,-500.00,{50_000 + turn}.00",
        f"{PAID_ON},EXAMPLE MILLS SALARY,81500.00,{131_500 + turn}.00",
    )
    return "bank.csv", "\n".join(lines).encode()
