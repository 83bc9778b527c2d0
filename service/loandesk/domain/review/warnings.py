"""What an underwriter should know about the values in a record, whatever the result."""

from collections.abc import Iterator

from loandesk.domain.application.borrowers import SHARED_FACTS, given_by_each, is_shared
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.currencies import is_known_currency
from loandesk.domain.application.declaration import Declaration
from loandesk.domain.application.derivation import own_given
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.given import field_converter, is_no_score_code
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.missing import needed_for_name
from loandesk.domain.policy.shortfalls import why_unknown
from loandesk.domain.policy.trace import Trace

_FORMS = {"date": "a date written as 2026-03-31", "yes_no": "true or false"}

ONE_HAS_NO_SCORE = "The bureau has no score for one of the borrowers, so only the other scores count."


def warnings_of(trace: Trace) -> list[str]:
    evaluation = trace.evaluation
    return [
        *_codes_for_no_value(evaluation),
        *_about_the_currency(evaluation),
        *_about_the_loan_type(evaluation),
        *_about_co_borrowers(evaluation),
        *_about_own_facts(evaluation),
        *_unknown_outputs(trace),
    ]


def _codes_for_no_value(evaluation: Evaluation) -> Iterator[str]:
    for name, declared in RECORD_FIELDS.items():
        given = getattr(evaluation.applicant, name)
        if given is not None and field_converter(declared.unit)(given) is None:
            yield f"The {declared.label} is a code for no value, or out of range, so it counts as unknown."


def _about_the_currency(evaluation: Evaluation) -> Iterator[str]:
    given = evaluation.applicant.currency
    if given and not is_known_currency(given):
        yield f"{given} is not a known currency."
    elif not given and not evaluation.in_policy_currency:
        yield (
            f"The record names no currency, and was first reviewed in {evaluation.currency}. This policy "
            f"is in {evaluation.policy.currency}. If the amounts are too, give the record that currency."
        )


def _about_the_loan_type(evaluation: Evaluation) -> Iterator[str]:
    if not evaluation.loan.tiers:
        yield f"The policy has only these loan types: {', '.join(list(evaluation.policy.loan_types)[:20])}."


def _about_co_borrowers(evaluation: Evaluation) -> Iterator[str]:
    applicant, loan = evaluation.applicant, evaluation.loan
    for name in SHARED_FACTS:
        if (
            name in loan.used
            and is_shared(applicant, name, loan.score_rule)
            and evaluation.values[name] is not None
        ):
            given, label = given_by_each(applicant, name), RECORD_FIELDS[name].label
            if None in given:
                yield f"The {label} of one of the borrowers is not given, so it is only a range."
            if name == "credit_score" and any(map(is_no_score_code, given)):
                yield ONE_HAS_NO_SCORE


def _about_own_facts(evaluation: Evaluation) -> Iterator[str]:
    applicant, loan = evaluation.applicant, evaluation.loan
    for name in (*loan.own_facts, *(each for each in loan.used if each.startswith(ATTRIBUTE_PREFIX))):
        declared, given = loan.declaration_of(name), own_given(applicant, name)
        if given is not None and evaluation.values[name] is None:
            yield f"The {declared.label} is not {_form_of(declared)}, so it counts as unknown."
        elif declared.unit == "percent" and isinstance(given, float) and 0 < given < 1:
            yield f"The {declared.label} is taken as {given}%. If it is a fraction, give it as a percentage."


def _form_of(declared: Declaration) -> str:
    if declared.choices:
        return f"one of {', '.join(declared.choices[:20])}{' and others' * (len(declared.choices) > 20)}"
    return _FORMS.get(declared.unit, "a number")


def _unknown_outputs(trace: Trace) -> Iterator[str]:
    evaluation = trace.evaluation
    for name in evaluation.loan.outputs if evaluation.status == "met" else ():
        if evaluation.reported(name) is None:
            causes = [
                why_unknown(trace, each).text for each in needed_for_name(evaluation, name) if each != name
            ]
            yield " ".join([f"The policy gives no {trace.label(name)} for this application.", *causes])
