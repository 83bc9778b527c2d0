"""Runs the tests that a policy carries: each is an application, and what its result must be."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.circumstances import Circumstances
from loandesk.domain.policy.evaluator import evaluate
from loandesk.domain.policy.expressions.syntax import read_number
from loandesk.domain.policy.file.parsing import Reading
from loandesk.domain.policy.file.shape import TestShape
from loandesk.domain.policy.policy import LoanPolicy, Policy
from loandesk.domain.policy.trace import Trace
from loandesk.domain.review.findings import UNREAD
from loandesk.domain.review.notes_effect import notes_effect
from loandesk.domain.review.panel import convene
from loandesk.domain.review.result import Result, build_result
from loandesk.domain.values import Json, now, to_number
from loandesk.domain.yaml_file import Problem, suggestion

MAX_CHECKS = 50_000

_SINGLE = ("policy_status", "tier", "risk_category", "recommendation")
_LISTED = ("reasons", "missing", "stipulations")
_NAMED = ("outputs", "facts")
_NUMBER = re.compile(r"(-?)((?:[$€£₹] ?)?[0-9][0-9_,.]*(?: ?(?:%|lakhs?|crores?))?)")


def failed_tests(reading: Reading) -> Iterator[Problem]:
    tests = reading.document.tests or ()
    if len(tests) * max(map(_checks_in, reading.policy.loan_types.values())) > MAX_CHECKS:
        detail = f"the tests come to more than {MAX_CHECKS:,} checks of a condition; keep fewer"
        yield Problem(reading.file.line_of("tests"), detail)
        return
    for index, test in enumerate(tests):
        try:
            failures = list(_failures(test, reading.policy))
        except ValueError as error:
            failures = [("applicant", f"can't be run: {error}")]
        for key, detail in failures:
            yield Problem(reading.file.line_of("tests", index, key), f'the test "{test.name}" {detail}')


def _checks_in(loan: LoanPolicy) -> int:
    return len(loan.conditions) + len(loan.require) * (len(loan.tiers) - 1)


def _failures(test: TestShape, policy: Policy) -> Iterator[tuple[str, str]]:
    circumstances = Circumstances(first_stored=now().date(), other_loans=0)
    evaluation = evaluate(policy, _applicant(test.applicant, policy), circumstances=circumstances)
    no_notes = notes_effect(evaluation, UNREAD, (), has_notes=False)
    result = build_result(Trace(evaluation), [], no_notes, convene([]), degraded=False)
    for key, expected in test.expect.items():
        try:
            for what, wanted, found in _differences(key, expected, result):
                yield "expect", f"fails: {what} should be {wanted}, and is {found}. {result.summary}"
        except ValueError as error:
            yield "expect", f"can't be run: {error}"


def _applicant(given: Json, policy: Policy) -> Applicant:
    """The file gives every value as text."""
    record = _borrower(given)
    for name in given.keys() - Applicant.model_fields.keys():
        known = f"put {name} under `attributes`" if name in policy.facts else suggestion(name, RECORD_FIELDS)
        raise ValueError(f"{name[:80]} is not a field of an application; {known or 'remove it'}")
    if len(policy.loan_types) == 1:
        record.setdefault("loan_type", next(iter(policy.loan_types)))
    if isinstance(others := given.get("co_borrowers"), list):
        record["co_borrowers"] = [_borrower(each) if isinstance(each, dict) else each for each in others]
    if isinstance(own := given.get("attributes"), dict):
        record["attributes"] = {name: _attribute(name, value, policy) for name, value in own.items()}
    try:
        return Applicant.model_validate(record)
    except ValidationError as error:
        fault = error.errors()[0]
        detail = "is missing" if fault["type"] == "missing" else fault["msg"].removeprefix("Value error, ")
        raise ValueError(f"{'.'.join(map(str, fault['loc']))[:80]} {detail}") from None


def _borrower(given: Json) -> Json:
    def holds_a_number(name: str, value: object) -> bool:
        return name in RECORD_FIELDS and RECORD_FIELDS[name].unit != "text" and "%" not in str(value)

    return {name: _plain(value) if holds_a_number(name, value) else value for name, value in given.items()}


def _attribute(name: str, value: object, policy: Policy) -> object:
    declared = policy.facts.get(name)
    if declared is None:
        if hint := suggestion(name, policy.facts):
            raise ValueError(f"{name[:80]} is not one of the policy's facts; {hint}")
        return _plain(value)
    return value if declared.unit == "choice" or "%" in str(value) else _plain(value)


def _plain(value: object) -> Any:
    """A number or an answer, where the text is one."""
    if not isinstance(value, str):
        return value
    if found := _NUMBER.fullmatch(value):
        with suppress(ValueError):
            return to_number(read_number(found[2])[0] * (-1 if found[1] else 1))
    return {"true": True, "false": False}.get(value.lower(), value)


def _differences(key: str, expected: Any, result: Result) -> Iterator[tuple[str, str, str]]:
    if key in _SINGLE:
        found = getattr(result, key)
        if found != expected and not (found is None and expected == "none"):
            yield key, _shown(expected), _shown(found)
    elif key in _LISTED:
        if not isinstance(expected, list):
            raise ValueError(f"{key} must be a list, such as [] for none")
        found = _listed(key, result, expected)
        if set(map(str, expected)) != set(found):
            yield key, f"[{', '.join(map(str, expected))}]", f"[{', '.join(dict.fromkeys(found))}]"
    elif key in _NAMED:
        if not isinstance(expected, dict):
            raise ValueError(f"{key} must be names with their values")
        yield from _named_differences(key, expected, result)
    else:
        keys = (*_SINGLE, *_LISTED, *_NAMED)
        hint = "put it under `outputs`" if key in result.outputs else suggestion(key, keys)
        raise ValueError(f"{key[:80]} is not something to expect; {hint or 'use ' + ', '.join(keys)}")


def _listed(key: str, result: Result, expected: list[Any]) -> list[str]:
    if key == "stipulations":
        return [each.text if each.text in expected else each.id for each in result.stipulations]
    return [reason.code for reason in result.reasons] if key == "reasons" else list(result.missing)


def _named_differences(key: str, expected: Json, result: Result) -> Iterator[tuple[str, str, str]]:
    exact = {name: fact.low for name, fact in result.facts.items() if fact.low == fact.high}
    known: Mapping[str, Any] = result.outputs if key == "outputs" else exact | result.other_facts
    for name, written in expected.items():
        if key == "outputs" and name not in known and result.policy_status != "no_policy":
            raise ValueError(f"{name[:80]} is not an output; {suggestion(name, known) or 'remove it'}")
        wanted, found = None if written == "unknown" else _plain(written), known.get(name)
        # A derived figure has many places, so two will do.
        rounded = round(found, 2) if key == "facts" and isinstance(found, float) else found
        if wanted not in (found, rounded) and written != found:
            yield name, _shown(written, "unknown"), _shown(found, "unknown")


def _shown(value: object, nothing: str = "none") -> str:
    return nothing if value is None else str(value).lower() if isinstance(value, bool) else str(value)[:80]
