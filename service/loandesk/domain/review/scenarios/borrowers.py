"""Further borrowers in a scenario, and whose figure a change is."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pydantic import ValidationError

from loandesk.domain.application.borrowers import SHARED_FACTS, is_shared
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.co_borrower import MAX_CO_BORROWERS, CoBorrower
from loandesk.domain.application.given import field_converter
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.review.scenarios.scenario import Impossible
from loandesk.domain.review.scenarios.wording import label_of, listed, shown, value_shown
from loandesk.domain.values import Json

SCORE_NOT_GIVEN = "A new co-borrower's credit score is not given, and could change the result."
# In a record, what a borrower leaves out is unknown, and so would be every ratio. "NH" is a bureau's code for
# no score, which leaves that borrower out of the score that counts.
_UNLESS_GIVEN = {
    "annual_income": (0, "A new co-borrower's income is not given, so it is taken as nothing."),
    "monthly_debt": (0, "A new co-borrower's debts are not given, so they are taken as none."),
    "credit_score": ("NH", SCORE_NOT_GIVEN),
}


class Joining(NamedTuple):
    records: list[Json]
    changes: list[str]
    assumptions: list[str]


def joining(evaluation: Evaluation, given: object, pointer: str) -> Joining:
    """From one co-borrower, or a list of them."""
    records = given if isinstance(given, list) else [given]
    if len(records) + len(evaluation.applicant.co_borrowers or ()) > MAX_CO_BORROWERS:
        raise Impossible(pointer, f"An application can have at most {MAX_CO_BORROWERS} co-borrowers.")
    found = Joining([], [], [])
    for place, record in enumerate(records):
        borrower = _checked(record, f"{pointer}/{place}" if given is records else pointer)
        absent = {name: each for name, each in _UNLESS_GIVEN.items() if name not in borrower.model_fields_set}
        found.records.append(borrower.record() | {name: value for name, (value, _) in absent.items()})
        found.assumptions.extend(text for _, text in absent.values() if text not in found.assumptions)
        found.changes.append(f"a new co-borrower ({_figures_of(evaluation, borrower)})")
    return found


def replaced(evaluation: Evaluation) -> str:
    """The co-borrowers in words, once all of them have been set."""
    each = [f"({_figures_of(evaluation, other)})" for other in evaluation.applicant.co_borrowers or ()]
    return f"the co-borrower{'s' * (len(each) > 1)} set to {listed(each)}" if each else "no co-borrower"


def _figures_of(evaluation: Evaluation, borrower: CoBorrower) -> str:
    """`annual income INR 600,000, credit score 700`."""
    figures = []
    for name in SHARED_FACTS:
        if (given := getattr(borrower, name)) is not None:
            value = field_converter(RECORD_FIELDS[name].unit)(given)
            figures.append(f"{RECORD_FIELDS[name].label} {shown(evaluation, name, value)}")
    return ", ".join(figures) or "no figures given"


def with_whose(evaluation: Evaluation, name: str) -> str:
    return ("first borrower's " if _is_personal(evaluation, name) else "") + label_of(evaluation, name)


def whose_figures(evaluation: Evaluation, names: Iterable[str]) -> Iterator[str]:
    """With several borrowers, the policy judges another figure than the one that was changed."""
    rule = evaluation.loan.score_rule
    together = [
        f"{rule if name == 'credit_score' else 'combined'} {label_of(evaluation, name)} is then "
        + value_shown(evaluation, name)
        for name in names
        if is_shared(evaluation.applicant, name, rule)
    ]
    if together:
        yield f"The borrowers' {listed(together)}."


def _is_personal(evaluation: Evaluation, name: str) -> bool:
    return bool(evaluation.applicant.co_borrowers) and name in CoBorrower.model_fields


def _checked(record: object, pointer: str) -> CoBorrower:
    try:
        return CoBorrower.model_validate(record)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0]) if fault["loc"] else ""
        if name in CoBorrower.model_fields:
            why = fault["msg"].removeprefix("Value error, ").removeprefix("Input ").removeprefix("String ")
            raise Impossible(
                f"{pointer}/{name}", f"A co-borrower's {RECORD_FIELDS[name].label} {why}."
            ) from None
        fields = ", ".join(CoBorrower.model_fields)
        raise Impossible(pointer, f"A co-borrower must be an object with any of: {fields}.") from None
