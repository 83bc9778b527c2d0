"""Why a bank file is refused. An applicant may see these, so none quotes the file."""

from loandesk.domain.documents.limits import MAX_TRANSACTIONS
from loandesk.domain.documents.unreadable import Unreadable

_AGAIN = "Download it from the bank again."


def damaged(cause: str) -> Unreadable:
    return Unreadable("damaged_file", f"{cause} {_AGAIN}")


def cut_short() -> Unreadable:
    return damaged("The bank file is cut short: it ends in the middle of a statement.")


def ambiguous(cause: str) -> Unreadable:
    return Unreadable("ambiguous_bank_file", f"{cause} Send the statement as OFX, CAMT.053, MT940 or PDF.")


def unsupported(cause: str) -> Unreadable:
    return Unreadable("unsupported_bank_file", f"{cause} Send the account's statement as a PDF.")


def not_a_bank_account() -> Unreadable:
    return Unreadable(
        "not_a_bank_account",
        "The file holds a statement for a credit card, a loan or investments. "
        "Send one for the bank account alone.",
    )


def too_many(what: str) -> Unreadable:
    return Unreadable("bank_file_too_long", f"The file has more than {what}. Download a shorter period.")


def check_count(transactions: int) -> None:
    if transactions > MAX_TRANSACTIONS:
        raise too_many(f"{MAX_TRANSACTIONS:,} transactions")
