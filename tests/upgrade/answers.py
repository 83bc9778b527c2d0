"""Comparing what a release said with what today's code says."""

import re


def no_longer_said(then, now, where=""):
    """A line for each value that is gone or differs. An object may gain fields; a list may gain no items."""
    if isinstance(then, dict) and isinstance(now, dict):
        gone = [f"{where}.{name} is gone" for name in then if name not in now]
        kept = [(then[name], now[name], f"{where}.{name}") for name in then if name in now]
        return gone + [line for pair in kept for line in no_longer_said(*pair)]
    if isinstance(then, list) and isinstance(now, list):
        if len(then) != len(now):
            return [f"{where} had {len(then)} items and has {len(now)}"]
        return [line for n, item in enumerate(then) for line in no_longer_said(item, now[n], f"{where}[{n}]")]
    same = then == now and isinstance(then, bool) == isinstance(now, bool)  # in Python, True == 1
    return [] if same else [f"{where} was {then!r} and is {now!r}"]


def but_for_currencies(changes):
    """The intake chat now words a sum with its currency, and groups it as that currency's users do."""

    def is_the_same_sum(change):
        then, _, now = change.partition(" was ")[2].replace(",", "").partition(" and is ")
        return re.match(r"\S+\.(text|answer) ", change) and then == now.replace("INR ", "")

    return [change for change in changes if not is_the_same_sum(change)]


def without(answer, *names):
    return {name: value for name, value in answer.items() if name not in names}


def repeatable(answer):
    """Without the ids, times and hashes that differ each time that the same work is done."""
    ids = ("id", "review_id", "latest_review_id", "audit_head")
    return {name: value for name, value in without(answer, *ids).items() if not name.endswith("_at")}
