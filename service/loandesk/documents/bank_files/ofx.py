"""Reads OFX 1 and 2, and QFX."""

import re
from collections import Counter
from contextlib import suppress
from datetime import date
from decimal import Decimal
from xml.etree.ElementTree import Element
from xml.parsers.expat import ExpatError

from loandesk.documents.bank_files import refusals
from loandesk.documents.bank_files.markup import place_of, read_sgml, read_xml, text_at
from loandesk.documents.bank_files.values import expecting, oldest_first, one_line, plain_amount, statement_of
from loandesk.domain.documents.statements import Statement, Transaction

_START = re.compile(r"^[ \t]*OFXHEADER ?:|<\?OFX |<OFX[ >]\s*(?:<|xmlns)", re.I | re.M)
_GROUPED = re.compile(r"[+-]?\d{1,3}(?:,\d{2,3})+\.\d+")
_OTHER_STATEMENTS = ("CCSTMTRS", "LOANSTMTRS", "INVSTMTRS")
_MONEY_OUT = frozenset({"DEBIT", "CHECK", "PAYMENT", "FEE", "SRVCHG", "CASH", "DIRECTDEBIT", "REPEATPMT"})
_MONEY_IN = frozenset({"CREDIT", "DEP", "DIRECTDEP", "INT", "DIV"})
_BALANCE_DAYS = 3


def is_ofx(head: str) -> bool:
    return bool(_START.search(head))


def read(text: str) -> list[Statement]:
    root = _tree(text)
    found = list(root.iter("STMTRS"))
    kinds = [text_at(each, "BANKACCTFROM/ACCTTYPE").upper() for each in found]
    if "CREDITLINE" in kinds or any(root.find(f".//{name}") is not None for name in _OTHER_STATEMENTS):
        raise refusals.not_a_bank_account()
    if not found:
        raise refusals.damaged("The OFX file holds no statement.")
    count = sum(1 for _ in root.iter("STMTTRN"))
    refusals.check_count(count)
    # A credit union may give a member's accounts one number.
    numbers = [text_at(each, "BANKACCTFROM/ACCTID") for each in found]
    uses = Counter(number for number, _ in set(zip(numbers, kinds, strict=True)))
    statements = [
        _statement(each, f"{number} {kind}" if uses[number] > 1 else number)
        for each, number, kind in zip(found, numbers, kinds, strict=True)
    ]
    if sum(len(each.transactions) for each in statements) != count:
        raise refusals.damaged("The OFX file has transactions outside a statement's list of them.")
    return statements


def _tree(text: str) -> Element:
    # Banks put an XML header on SGML, and leave ampersands bare. The SGML reader takes both.
    with suppress(ExpatError):
        root = read_xml(text)
        for each in root.iter():
            each.tag = each.tag.upper()
        return root
    return read_sgml(text)


def _statement(element: Element, account: str) -> Statement:
    currency = text_at(element, "CURDEF")
    entries = element.findall("BANKTRANLIST/STMTTRN")
    transactions = _signed([_transaction(each, currency) for each in entries], entries)
    start, end, as_of = (
        _day_if_any(text_at(element, path))
        for path in ("BANKTRANLIST/DTSTART", "BANKTRANLIST/DTEND", "LEDGERBAL/DTASOF")
    )
    closing = None
    # The balance on the day of a later download is not the period's.
    is_later = end and as_of and (as_of - end).days > _BALANCE_DAYS
    if (balance := text_at(element, "LEDGERBAL/BALAMT")) and not is_later:
        with expecting("balance", place_of(element, "statement")):
            closing = _amount(balance)
    return statement_of(
        oldest_first(transactions),
        account=account,
        currency=currency,
        days=(start, end or as_of),
        opening=None,
        closing=closing,
    )


def _transaction(entry: Element, currency: str) -> Transaction:
    place = place_of(entry, "transaction")
    if len(entry.findall("TRNAMT")) > 1:
        raise refusals.damaged(f"{place} has two amounts.")
    if text_at(entry, "CURRENCY/CURSYM") not in ("", currency):
        raise refusals.unsupported(f"{place} is not in the account's currency.")
    if text_at(entry, "CORRECTFITID"):
        raise refusals.unsupported(f"{place} corrects an earlier one.")
    with expecting("amount", place):
        amount = _amount(text_at(entry, "TRNAMT"))
    with expecting("date", place):
        day = _day(text_at(entry, "DTPOSTED"))
    description = one_line(text_at(entry, "NAME", "PAYEE/NAME"), text_at(entry, "MEMO"))
    reference = one_line(text_at(entry, "FITID")) or None
    return Transaction(day=day, amount=amount, description=description, reference=reference)


def _signed(transactions: list[Transaction], entries: list[Element]) -> list[Transaction]:
    """A few banks write no signs, and leave the direction to the type."""
    kinds = [text_at(each, "TRNTYPE").upper() for each in entries]
    if any(each.amount < 0 for each in transactions) or _MONEY_OUT.isdisjoint(kinds):
        return transactions
    if not (_MONEY_IN | _MONEY_OUT).issuperset(kinds):
        raise refusals.unsupported("The amounts have no signs, and not every type tells money in from out.")
    return [
        each.model_copy(update={"amount": -each.amount}) if kind in _MONEY_OUT else each
        for each, kind in zip(transactions, kinds, strict=True)
    ]


def _amount(text: str) -> Decimal:
    return plain_amount(text.replace(",", "") if _GROUPED.fullmatch(text) else text)


def _day(text: str) -> date:
    """The day as the bank wrote it, whatever its time and zone."""
    return date.fromisoformat(text[:10] if text[4:5] == "-" else text[:8])


def _day_if_any(text: str) -> date | None:
    with suppress(ValueError):
        return _day(text)
    return None
