"""A recent pay slip and bank file, adding them, and what a model answers about the slip."""

from datetime import timedelta

from loandesk.domain.values import now
from tests.support.desk import WAIT
from tests.support.document_files import pdf_of
from tests.support.review_script import sensible

POINTERS = "DocumentPointers"
PAID_ON = now().date() - timedelta(days=9)


def slip_text(gross="100,000.00", name="Mira Example", below=""):
    return f"""Example Mills Pvt Ltd                     Pay slip
{name}                              A/c 000123456789
14 Tessel Road, Exampleton 560000
Paid monthly                              Pay date {PAID_ON}
Gross pay            Rs {gross}
Total deductions         18,500.00
Net pay                  81,500.00
{below}"""


def slip(**changes):
    return pdf_of(slip_text(**changes))


def bank_file(loan="12,000.00"):
    balance = 131_500 - float(loan.replace(",", ""))
    return f"""Date,Description,Amount,Balance
{PAID_ON},EXAMPLE MILLS SALARY,"81,500.00",131500.00
{PAID_ON + timedelta(days=3)},CAR LOAN EMI,"-{loan}",{balance:.2f}
""".encode()


def slip_pointers(gross="100,000.00", **changes):
    def row(label, amount):
        return {"label": label, "this_period": amount, "year_to_date": ""}

    said = {"kind": "pay_slip", "employer": "Example Mills Pvt Ltd", "pay_date": str(PAID_ON)}
    said |= {"frequency_words": "Paid monthly", "frequency": "monthly", "gross_pay": row("Gross pay", gross)}
    said |= {"net_pay": row("Net pay", "81,500.00"), "total_deductions": row("Total deductions", "18,500.00")}
    return {"document": said | changes}


def pointing(answer=None, otherwise=sensible):
    return lambda asked: (answer or slip_pointers()) if asked.shape == POINTERS else otherwise(asked)


def send(client, applicant_id, content, name="slip.pdf", headers=WAIT, **fields):
    address = f"/applicants/{applicant_id}/documents"
    return client.post(address, files={"file": (name, content)}, data=fields, headers=headers)


def add(client, applicant_id, content, name="slip.pdf", **fields):
    """Gives the document once it has been read."""
    answer = send(client, applicant_id, content, name, **fields)
    assert answer.status_code == 202, answer.text
    return answer.json()


def address_of(document):
    return f"/applicants/{document['applicant_id']}/documents/{document['id']}"
