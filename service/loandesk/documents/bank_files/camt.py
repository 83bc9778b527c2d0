"""Reads CAMT.053, the ISO 20022 statement, in any version."""

import re
from datetime import date
from decimal import Decimal
from xml.etree.ElementTree import Element
from xml.parsers.expat import ExpatError

from loandesk.documents.bank_files import refusals
from loandesk.documents.bank_files.markup import place_of, read_xml, text_at
from loandesk.documents.bank_files.values import expecting, oldest_first, one_line, plain_amount, statement_of
from loandesk.domain.documents.statements import Statement, Transaction

_START = re.compile(r"<(?:\w+:)?BkToCstmr|xsd:camt\.05[234]\.")
_END = re.compile(r"</(?:\w+:)?Document\s*>")
_NOT_BOOKED = frozenset({"PDNG", "INFO", "FUTR"})
_NOT_BANK_ACCOUNTS = frozenset({"CARD", "LOAN", "MGLD"})
_PURPOSES = {"SALA": "Salary", "PENS": "Pension"}


def is_camt(head: str) -> bool:
    return head.lstrip().startswith("<") and bool(_START.search(head))


def read(text: str) -> list[Statement]:
    try:
        root = read_xml(text)
    except ExpatError as error:
        if not _END.search(text):
            raise refusals.cut_short() from None
        raise refusals.damaged(f"The CAMT file's XML is broken at line {error.lineno}.") from None
    found = root.findall(".//BkToCstmrStmt/Stmt") + root.findall(".//BkToCstmrStmtV01/Stmt")
    if not found:
        raise refusals.unsupported("The CAMT file holds no statement: CAMT.052 and CAMT.054 aren't read.")
    return [_statement(each) for each in found]


def _statement(element: Element) -> Statement:
    if text_at(element, "Acct/Tp/Cd") in _NOT_BANK_ACCOUNTS:
        raise refusals.not_a_bank_account()
    entries = [each for each in element.findall("Ntry") if _is_booked(each)]
    refusals.check_count(len(entries))
    opening = next(iter(_balances(element, "OPBD") + _balances(element, "PRCD")), None)
    closing = next(reversed(_balances(element, "CLBD")), None)
    counted = [each for each in (opening, closing, *entries) if each is not None]
    named = {amount.get("Ccy", "") for each in counted for amount in each.findall("Amt")}
    currencies = (named | {text_at(element, "Acct/Ccy")}) - {"", "XXX"}
    if len(currencies) > 1:
        raise refusals.unsupported(f"{place_of(element, 'statement')} mixes currencies.")
    with expecting("period", place_of(element, "statement")):
        start = _day(element, "FrToDt/FrDtTm") or _day(opening, "Dt/Dt", "Dt/DtTm")
        end = _day(element, "FrToDt/ToDtTm") or _day(closing, "Dt/Dt", "Dt/DtTm")
    return statement_of(
        oldest_first([_transaction(each) for each in entries]),
        account=text_at(element, "Acct/Id/IBAN", "Acct/Id/Othr/Id", "Acct/Id/BBAN", "Acct/Id/PrtryAcct/Id"),
        holder=text_at(element, "Acct/Ownr/Nm"),
        currency=min(currencies, default=""),
        days=(start, end),
        opening=None if opening is None else _amount(opening, "balance"),
        closing=None if closing is None else _amount(closing, "balance"),
    )


def _is_booked(entry: Element) -> bool:
    status = text_at(entry, "Sts/Cd", "Sts/Prtry", "Sts").upper()
    if status != "BOOK" and status not in _NOT_BOOKED:
        raise refusals.damaged(f"{place_of(entry, 'entry')} doesn't say whether it is booked.")
    return status == "BOOK"


def _balances(statement: Element, code: str) -> list[Element]:
    return [each for each in statement.findall("Bal") if text_at(each, "Tp/CdOrPrtry/Cd", "Tp/Cd") == code]


def _amount(element: Element, noun: str) -> Decimal:
    """A reversal's mark already gives the way that the money went."""
    with expecting("amount", place_of(element, noun)):
        size = plain_amount(text_at(element, "Amt"))
    mark = text_at(element, "CdtDbtInd")
    if mark not in ("CRDT", "DBIT") or (size < 0 and mark == "CRDT"):
        raise refusals.damaged(f"{place_of(element, noun)} is neither a credit nor a debit.")
    return -abs(size) if mark == "DBIT" else size


def _day(element: Element | None, *paths: str) -> date | None:
    text = "" if element is None else text_at(element, *paths)
    return date.fromisoformat(text[:10]) if text else None


def _transaction(entry: Element) -> Transaction:
    amount = _amount(entry, "entry")
    with expecting("date", place_of(entry, "entry")):
        if not (day := _day(entry, "BookgDt/Dt", "BookgDt/DtTm", "ValDt/Dt", "ValDt/DtTm")):
            raise ValueError("no date")
    reference = one_line(text_at(entry, "AcctSvcrRef", "NtryRef")) or None
    return Transaction(day=day, amount=amount, description=_description(entry, amount), reference=reference)


def _description(entry: Element, amount: Decimal) -> str:
    is_reversal = text_at(entry, "RvslInd") in ("true", "1")
    is_return = entry.find(".//RtrInf") is not None and amount > 0
    texts = ["Returned payment" if is_return else "Reversal" if is_reversal else ""]
    # A reversal or a return names the parties as the payment did.
    party = "Dbtr" if (amount > 0) != (is_reversal or is_return) else "Cdtr"
    for details in entry.findall(".//TxDtls")[:3]:
        texts.append(text_at(details, f"RltdPties/{party}/Nm", f"RltdPties/{party}/Pty/Nm"))
        texts += [each.text or "" for each in details.findall("RmtInf/Ustrd")]
        texts.append(text_at(details, "AddtlTxInf"))
    description = one_line(*texts, text_at(entry, "AddtlNtryInf"))
    purpose = _PURPOSES.get(text_at(entry, ".//Purp/Cd", "BkTxCd/Domn/Fmly/SubFmlyCd"), "")
    return description if purpose.lower() in description.lower() else one_line(purpose, description)
