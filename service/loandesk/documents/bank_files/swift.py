"""Reads MT940.

The mt940 library reads the fields, one at a time. Its parser for whole files logs what it can't read,
knows no line numbers, and merges an entry that has no type into the next.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

from mt940 import Options, models, processors, tags

from loandesk.documents.bank_files import refusals
from loandesk.documents.bank_files.values import expecting, in_cents, oldest_first, one_line, statement_of
from loandesk.domain.documents.statements import Statement, Transaction

_FIELD = re.compile(r"[ \t\x01]*(?:\{.*\{4:)?:(\d\d[A-Z]?|NS):(.*)")
_END_OF_MESSAGE = re.compile(r"-\}|\{[1-5S]:|-\s*$|-?\x03")
_SIGNS = [re.compile(rf"^[ \t]*:{tag}:", re.M) for tag in ("25P?", "(?:28C?|6[012][FM]?)")]
_LOST_ENTRY = re.compile(r".{0,5}?\d{6}(?:\d{4})?R?[DC][A-Z]?\d+,\d*[NSF][A-Z0-9]{3}")
_POINT = re.compile(r"^(\d{6}(?:\d{4})?R?[DC][A-Z]?\d+|[DC]\d{6}[A-Z]{3}\d+)\.")
_CONTEXT = models.Transactions(options=Options.all())  # without these, RC is read as money in
_ENTRY, _BALANCE, _DETAILS = tags.StatementGLS(), tags.OpeningBalance(), tags.TransactionDetails()
_LINE_WIDTH = 65
_MAX_FIELDS = 100_000


class _Field(NamedTuple):
    tag: str
    line: int
    lines: list[str]


class _Balance(NamedTuple):
    day: date
    amount: Decimal
    currency: str


@dataclass
class _Draft:
    account: str
    opening: _Balance
    transactions: list[Transaction] = field(default_factory=list)
    carried: _Balance | None = None  # from a page that has ended


def is_mt940(head: str) -> bool:
    return all(sign.search(head) for sign in _SIGNS)


def read(text: str) -> list[Statement]:
    statements = []
    draft: _Draft | None = None
    account, count, is_whole = "", 0, False
    fields = list(islice(_fields(text), _MAX_FIELDS + 1))
    if len(fields) > _MAX_FIELDS:
        raise refusals.too_many(f"{_MAX_FIELDS:,} fields")
    for at, each in enumerate(fields):
        number = each.tag[:2]
        if number == "20":
            is_whole = False
        elif number == "25":
            account = each.lines[0]
        elif number == "60":
            draft, is_whole = _opened(draft, account, each), False
        elif number in ("61", "62"):
            if draft is None or draft.carried:
                raise refusals.damaged(f"No opening balance comes before line {each.line}.")
            if number == "61":
                refusals.check_count(count := count + 1)
                draft.transactions.append(_transaction(each, fields[at + 1 : at + 10]))
            elif each.tag == "62M":
                draft.carried = _balance(each)
            else:
                statements.append(_closed(draft, each))
                draft, is_whole = None, True
    # A last line that stops before the end of its cents may have lost digits.
    if not is_whole or (fields[-1].tag == "62F" and re.search(r":62F:\w+(?:,\d?)?\Z", text[-40:])):
        raise refusals.cut_short()
    return statements


def _fields(text: str) -> Iterator[_Field]:
    latest: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if found := _FIELD.match(line):
            latest = [found[2]]
            yield _Field(found[1], number, latest)
        elif _LOST_ENTRY.match(line):
            raise refusals.damaged(f"The transaction at line {number} has lost its tag.")
        elif _END_OF_MESSAGE.match(line):
            latest = []
        elif line.strip():
            latest.append(line)


def _opened(draft: _Draft | None, account: str, each: _Field) -> _Draft:
    opening = _balance(each)
    if draft is None:
        return _Draft(account, opening)
    if not draft.carried or draft.account != account:
        raise refusals.damaged(f"The statement before line {each.line} has no closing balance.")
    if draft.carried.amount != opening.amount:
        raise refusals.damaged(f"The balance at line {each.line} doesn't follow from the page before it.")
    draft.carried = None
    return draft


def _closed(draft: _Draft, each: _Field) -> Statement:
    closing = _balance(each)
    if closing.currency != draft.opening.currency:
        raise refusals.damaged(f"The balance at line {each.line} is not in its statement's currency.")
    return statement_of(
        oldest_first(draft.transactions),
        account=draft.account.strip().removesuffix(closing.currency),
        currency=closing.currency,
        days=(draft.opening.day, closing.day),
        opening=draft.opening.amount,
        closing=closing.amount,
    )


def _values(tag: tags.Tag, line: str) -> dict[str, Any]:
    found = tag.re.fullmatch(_POINT.sub(r"\1,", line.strip().removesuffix("-}")))
    if not found:
        raise ValueError("not this field")
    values: dict[str, Any] = found.groupdict()
    if tag is _ENTRY:
        if not values["id"] and (values["customer_reference"] or "," not in values["amount"]):
            raise ValueError("the amount runs into other text")
        values = processors.date_fixup_pre_processor(_CONTEXT, tag, values)  # banks date interest 30 February
    return tag(_CONTEXT, values)


def _balance(each: _Field) -> _Balance:
    with expecting("balance", f"Line {each.line}"):
        balance = _values(_BALANCE, each.lines[0])[_BALANCE.slug]
        return _Balance(_plain(balance.date), in_cents(balance.amount.amount), balance.amount.currency)


def _plain(day: date) -> date:
    return date(day.year, day.month, day.day)


def _transaction(entry: _Field, following: list[_Field]) -> Transaction:
    with expecting("date and amount", f"The transaction at line {entry.line}"):
        values = _values(_ENTRY, entry.lines[0])
        amount = in_cents(values["amount"].amount)
    details = []
    for each in following:
        if each.tag not in ("86", "NS"):
            break
        details.append(_details(each.lines))
    ours, theirs = values["customer_reference"].replace("NONREF", ""), values["bank_reference"] or ""
    reversal = "Reversal" if values["status"].upper().startswith("R") else ""
    returned = "Returned payment" if (values["id"] or "")[1:] == "RTI" else ""
    return Transaction(
        day=_plain(values.get("entry_date") or values["date"]),
        amount=amount,
        description=one_line(returned or reversal, *details, *entry.lines[1:]) or one_line(ours),
        reference=one_line(theirs) or one_line(ours) or None,
    )


def _details(lines: list[str]) -> str:
    lines = [line[: 10 * _LINE_WIDTH] for line in lines[:20]]
    written = {"transaction_details": "\n".join(lines)}
    parts = processors.transaction_details_post_processor(_CONTEXT, _DETAILS, written, dict(written))
    if "transaction_details" not in parts:  # it has the numbered parts that German banks use
        return one_line(*(parts.get(name) or "" for name in ("applicant_name", "purpose", "posting_text")))
    # A full line may stop in the middle of a word.
    return "".join(line if len(line) == _LINE_WIDTH else f"{line} " for line in lines)
