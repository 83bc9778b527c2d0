"""A policy takes a ratio that the record states as given. In a scenario it must follow its amounts."""

from collections.abc import Collection
from decimal import Decimal

from loandesk.domain.application.borrowers import given_by_each
from loandesk.domain.application.catalogue import RECORD_FIELDS, fields_behind
from loandesk.domain.application.derivation import RATE_IN_FORCE
from loandesk.domain.application.ranges import ZERO
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.review.scenarios.metrics import lacking
from loandesk.domain.review.scenarios.wording import label_of, value_shown
from loandesk.domain.values import to_decimal, to_number

DEBT_RATIO = "debt_to_income_ratio"
RATIOS = {name: fields_behind(name) for name, declared in RECORD_FIELDS.items() if declared.formula}

_PAYMENT_INPUTS = ("requested_amount", "term_months", RATE_IN_FORCE)
_HIGHEST = Decimal(998)  # any higher is a code for no value


def can_shift_debt_ratio(evaluation: Evaluation) -> bool:
    """Whether a further debt can be put on top of the stated ratio, though the other debts are unknown."""
    values = evaluation.values
    is_stated = evaluation.applicant.debt_to_income_ratio is not None
    return (
        is_stated and isinstance(values[DEBT_RATIO], Decimal) and isinstance(values["annual_income"], Decimal)
    )


def restated(
    before: Evaluation, after: Evaluation, moved: Collection[str], debt_on_top: Decimal
) -> tuple[Evaluation, list[str]]:
    """The changed application with its ratios brought up to date, and a sentence on each."""
    sentences = []
    for name, inputs in RATIOS.items():
        if name in moved and not (name == DEBT_RATIO and debt_on_top):
            if getattr(after.applicant, name) is not None:
                sentences.append(f"The {label_of(after, name)} is taken as given, whatever the amounts are.")
            continue
        is_repriced = (
            "interest_rate" in inputs and before.values[RATE_IN_FORCE] != after.values[RATE_IN_FORCE]
        )
        if getattr(after.applicant, name) is not None and (is_repriced or not inputs.isdisjoint(moved)):
            start = before.with_fields({name: getattr(after.applicant, name)})
            after, sentence = _afresh(start, after, name, debt_on_top)
            sentences.append(sentence)
    return after, sentences


def _afresh(before: Evaluation, after: Evaluation, name: str, debt_on_top: Decimal) -> tuple[Evaluation, str]:
    stated = f"The record states a {label_of(before, name)} of {value_shown(before, name)}"
    derived = after.with_fields({name: None})
    if not isinstance(derived.values[name], Decimal):
        shifted = (
            _debt_ratio(before, after, debt_on_top) if name == DEBT_RATIO else _loan_ratio(before, after)
        )
        if shifted is not None and shifted >= 0:
            moved = after.with_fields({name: to_number(round(min(shifted, _HIGHEST), 9))})
            return (
                moved,
                f"{stated} without all the amounts behind it, so the change is applied to that figure.",
            )
    if derived.values[name] is None:
        why = f"without the {absent}" if (absent := lacking(derived, [name])) else "from these amounts"
        return derived, f"{stated}, which would no longer hold. It can't be worked out afresh {why}."
    unchanged = before.with_fields({name: None})
    # A payment that was priced by age would give the age away.
    is_told = unchanged.values[name] is not None and "age" not in before.loan.used
    by_amounts = f", which gave {value_shown(unchanged, name)} before the change" if is_told else ""
    return derived, f"{stated}. Here it is worked out afresh from the amounts{by_amounts}."


def _debt_ratio(before: Evaluation, after: Evaluation, debt_on_top: Decimal) -> Decimal | None:
    """A stated ratio may or may not count this loan's payment, so a change of payment can't be applied."""
    ratio, income, new_income = (
        before.values[DEBT_RATIO],
        *(each.values["annual_income"] for each in (before, after)),
    )
    if not (isinstance(ratio, Decimal) and isinstance(income, Decimal) and isinstance(new_income, Decimal)):
        return None
    (owed, unknown), (new_owed, new_unknown) = _outgoings(before), _outgoings(after)
    is_same_payment = all(before.values[name] == after.values[name] for name in _PAYMENT_INPUTS)
    if not (is_same_payment and unknown == new_unknown and income and new_income):
        return None
    return (ratio * income + (new_owed + debt_on_top - owed) * 1200) / new_income


def _outgoings(evaluation: Evaluation) -> tuple[Decimal, list[int]]:
    """The monthly debts and housing costs that are known, and the borrowers whose debts are not."""
    debts = given_by_each(evaluation.applicant, "monthly_debt")
    if debts[0] is None and (read := evaluation.values.evidence.get("monthly_debt")):
        debts[0] = to_number(read.low)
    known = [each for each in (*debts, evaluation.applicant.monthly_housing_costs) if each is not None]
    return sum(map(to_decimal, known), ZERO), [place for place, each in enumerate(debts) if each is None]


def _loan_ratio(before: Evaluation, after: Evaluation) -> Decimal | None:
    ratio = before.values["loan_to_value"]
    if not isinstance(ratio, Decimal) or before.values["property_value"] != after.values["property_value"]:
        return None
    return (
        ratio * to_decimal(after.applicant.requested_amount) / to_decimal(before.applicant.requested_amount)
    )
