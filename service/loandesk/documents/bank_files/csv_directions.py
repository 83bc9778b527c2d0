"""Works out which way each amount of a CSV export went, and the order of its rows."""

from datetime import date
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from loandesk.documents.bank_files import refusals
from loandesk.documents.bank_files.csv_notation import Money


class Entry(NamedTuple):
    row: int
    day: date
    money: Money
    fee: Decimal
    balance: Decimal | None
    amount: Decimal = Decimal()  # once its direction is settled


def settled(entries: list[Entry], opening: Decimal | None, closing: Decimal | None) -> list[Entry]:
    """Oldest first, and with signed amounts. Where there is a choice, the balances make it."""
    if not entries:
        return []
    signed = [each._replace(amount=each.money.signed) for each in entries]
    if not _has_directions(entries, opening, closing):
        return _by_balances(signed, opening)
    best = _best_order(signed, opening)
    if any(each.fee for each in entries):
        net = _best_order([each._replace(amount=each.amount - each.fee) for each in signed], opening)
        if _fits(net, opening) == _fits(best, opening):
            raise refusals.ambiguous("Nothing in the file tells whether its amounts include their fees.")
        best = max(best, net, key=lambda order: _fits(order, opening))
    # A balance that rises with each payment is a debt.
    opposite = _best_order([each._replace(amount=-each.amount) for each in signed], opening)
    if _fits(opposite, opening) > max(2 * _fits(best, opening), 1):
        raise refusals.not_a_bank_account()
    return best


def _has_directions(entries: list[Entry], opening: Decimal | None, closing: Decimal | None) -> bool:
    moved = [each.money for each in entries if each.money.number]
    if all(each.direction for each in moved) or any(each.number < 0 for each in moved):
        return True
    total = sum(each.signed for each in moved)
    return opening is not None and opening + total == closing


def _orders(entries: list[Entry]) -> list[list[Entry]]:
    """The likeliest first. A bank may list the days one way, and each day's rows the other."""
    falls = sum((one.day > other.day) - (one.day < other.day) for one, other in pairwise(entries))
    ways = [entries[::-1], entries] if falls > 0 else [entries, entries[::-1]]
    return [*(sorted(way, key=lambda each: each.day) for way in ways), ways[0]]


def _best_order(entries: list[Entry], opening: Decimal | None) -> list[Entry]:
    return max(_orders(entries), key=lambda order: _fits(order, opening))


def _fits(entries: list[Entry], balance: Decimal | None) -> int:
    """How many running balances follow from the one before."""
    count = 0
    for each in entries:
        balance = None if balance is None else balance + each.amount
        if each.balance is not None:
            count += each.balance == balance
            balance = each.balance
    return count


def _by_balances(entries: list[Entry], opening: Decimal | None) -> list[Entry]:
    for order in _orders(entries):
        balances = [opening, *(each.balance for each in order)]
        steps = [None if one is None or other is None else other - one for one, other in pairwise(balances)]
        # If the others are signed as they stand, so is the first.
        are_signed = len(order) > 1 and steps[1:] == [each.amount for each in order[1:]]
        if steps[0] is None and (are_signed or order[0].money.direction):
            steps[0] = order[0].amount
        found = [
            each._replace(amount=step)
            for each, step in zip(order, steps, strict=True)
            if step is not None and abs(step) == abs(each.amount)
        ]
        if len(found) == len(order):
            return found
    raise refusals.ambiguous(
        "The amounts have no signs, and nothing tells for each if it is money in or out."
    )
