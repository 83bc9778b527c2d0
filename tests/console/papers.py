"""Small documents for the console's tests, dated so that they are recent."""

from datetime import UTC, datetime, timedelta

from tests.support.desk import WAIT
from tests.support.document_files import pdf_of

PAID_ON = datetime.now(UTC).date() - timedelta(days=5)
SLIP = f"Sample Works\nPay date {PAID_ON}\nGross pay  70,000.00\nDeductions  9,500.00\nNet pay  60,500.00"


def slip_pdf(pages_before=0):
    return pdf_of(*["Covering letter"] * pages_before, SLIP)


def statement(*payments):
    """A CSV file. Each payment is a description and an amount, and the account opens at 100,000."""
    balance, lines = 100_000, ["Date,Description,Amount,Balance"]
    for description, amount in payments:
        balance += amount
        quoted = description.replace('"', '""')
        lines.append(f'{PAID_ON},"{quoted}",{amount}.00,{balance}.00')
    return "\n".join(lines).encode()


def add(desk, applicant_id, name, content):
    """Gives the address of its page, once it has been read."""
    path = f"/applicants/{applicant_id}/documents"
    added = desk.api.post(path, files={"file": (name, content)}, headers=WAIT).raise_for_status().json()
    return f"/console{path}/{added['id']}"
