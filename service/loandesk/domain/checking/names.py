"""Names that are protected, taken or misspelt, and currencies that don't exist or don't agree."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.currencies import is_known_currency
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.given import choice_key
from loandesk.domain.application.loans import COMMON_LOAN_TYPES, loan_type_key
from loandesk.domain.application.protected import protected_trait
from loandesk.domain.application.quantities import means_no_value
from loandesk.domain.policy.file.names import BUILT_IN, TEXT_FACTS
from loandesk.domain.policy.file.parsing import Reading
from loandesk.domain.policy.file.written import WrittenLoanType
from loandesk.domain.policy.policy import OUTPUT_PREFIX, PRICED_RATE
from loandesk.domain.policy.tables import Table
from loandesk.domain.yaml_file import Problem

_CURRENCY_OF_SIGN = {"₹": "INR", "€": "EUR", "£": "GBP"}


def lint_names(reading: Reading) -> Iterator[Problem]:
    file, policy = reading.file, reading.policy
    if policy.currency and not is_known_currency(policy.currency):
        detail = f"{policy.currency} is not a currency; use its ISO 4217 code, such as USD"
        yield Problem(file.line_of("currency"), detail, "error" if policy.format > 1 else "warning")
    yield from _lint_facts(reading)
    seen: dict[str, WrittenLoanType] = {}
    for written in reading.loan_types:
        first = seen.setdefault(key := loan_type_key(written.name), written)
        if first is not written:
            detail = (
                f"{written.name} is the same loan type as {first.name} on line {first.line_of()}; keep one"
            )
            yield Problem(written.line_of(), detail)
        if key not in COMMON_LOAN_TYPES and (close := get_close_matches(key, COMMON_LOAN_TYPES, 1, 0.75)):
            detail = f"{written.name} may be a misspelt loan type, which no application would match"
            yield Problem(written.line_of(), f"{detail}; did you mean {close[0]}?", "warning")
        yield from _lint_definitions(written)
        for text, names, line in _expressions(written):
            yield from _lint_signs(text, line, policy.currency)
            for name in names:
                if name.startswith(ATTRIBUTE_PREFIX):
                    yield from _protected(name, line)


def _lint_facts(reading: Reading) -> Iterator[Problem]:
    for name, declared in reading.policy.facts.items():
        line = reading.file.line_of("facts", name)
        for written in (name, *declared.choices):
            yield from _protected(written, line)
        if name in BUILT_IN | RECORD_FIELDS.keys() and not (name in TEXT_FACTS and declared.unit == "choice"):
            yield Problem(
                line, f"{name} is built in, so it needs no declaring; remove it, or choose another name"
            )
        for choice in filter(means_no_value, declared.choices):
            yield Problem(line, f"in an application, {choice} means unknown; give that value another name")
        if len(set(map(choice_key, declared.choices))) < len(declared.choices):
            yield Problem(line, f"{name} has the same value twice; remove one")


def _lint_definitions(written: WrittenLoanType) -> Iterator[Problem]:
    for name, at in written.places.items():
        line = written.file.line_of(*at)
        if (
            name.startswith(OUTPUT_PREFIX)
            and PRICED_RATE not in written.places
            and get_close_matches(name.removeprefix(OUTPUT_PREFIX), ["interest_rate"], 1, 0.85)
        ):
            yield Problem(
                line, "only an output named interest_rate prices the payment; did you mean that?", "warning"
            )
        if name in BUILT_IN or name in RECORD_FIELDS:
            yield Problem(line, f"{name} is built in; give this another name")
        elif protected_trait(name) != "age":  # a formula can only get a person's age from `age`
            yield from _protected(name.removeprefix(OUTPUT_PREFIX), line)


def _protected(name: str, line: int) -> Iterator[Problem]:
    if trait := protected_trait(name):
        hint = "; if it is the age of a thing, name it with `years`" if trait == "age" else ""
        yield Problem(line, f"{trait} is a protected trait, and no rule may rest on it{hint}")


def _expressions(written: WrittenLoanType) -> Iterator[tuple[str, tuple[str, ...], int]]:
    """The text, names and line of each."""
    loan, file = written.loan, written.file
    for condition, line in written.require + [rule for tier in written.tiers for rule in tier.rules]:
        yield condition.text, condition.test.names, line
    for name, body in loan.definitions.items():
        line = file.line_of(*written.places[name])
        if isinstance(body, Table):
            yield (
                " ".join(text for row in body.rows for text in (*row.written, row.value.text)),
                body.names,
                line,
            )
        else:
            yield body.text, body.names, line
    for when in (each.when for each in loan.stipulations if each.when):
        yield when.text, when.names, written.line_of("stipulations")
    for when in loan.second_approval_when:
        yield when.text, when.names, file.line_of("second_approval_when")


def _lint_signs(text: str, line: int, currency: str | None) -> Iterator[Problem]:
    for sign in set(re.findall("[$€£₹]", text)) if currency else ():
        named = _CURRENCY_OF_SIGN.get(sign)
        if named != currency if named else currency in _CURRENCY_OF_SIGN.values():
            yield Problem(line, f"the policy's currency is {currency}, but this amount is in {sign}")
