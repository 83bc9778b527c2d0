"""The names that a scenario may use, and what each stands for."""

from difflib import get_close_matches

from loandesk.domain.application.catalogue import FACT_KINDS, RECORD_FIELDS
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.policy.file.names import TEXT_FACTS
from loandesk.domain.policy.limits import ALIASES, JARGON
from loandesk.domain.policy.policy import OUTPUT_PREFIX, LoanPolicy
from loandesk.domain.review.scenarios.scenario import Impossible

NUMBERS = tuple(name for name in FACT_KINDS if name in RECORD_FIELDS)
_OTHER_FIELDS = (*TEXT_FACTS, "loan_type", "application_date", "age")
# Lenders use "tenure" both for the term and for the years in a job, so it stands for neither.
SHORT_NAMES = {word: name for word, name in JARGON.items() if word != "tenure"} | {
    "term": "term_months",
    "rate": "interest_rate",
    **ALIASES,
}


def own_facts(loan: LoanPolicy) -> tuple[str, ...]:
    """The lender's facts that bear on this loan type, whether or not the policy declares them."""
    return tuple(name for name in loan.used if loan.is_own_fact(name) or name.startswith(ATTRIBUTE_PREFIX))


def is_number(loan: LoanPolicy, name: str) -> bool:
    return loan.declaration_of(name).unit not in ("text", "date", "choice", "yes_no")


def known_name(loan: LoanPolicy, written: str) -> str | None:
    """As the evaluator has it. The policy's own names come first."""
    bare = written.removeprefix(ATTRIBUTE_PREFIX)
    if loan.is_own_fact(bare) or bare in loan.definitions:
        return bare
    if written in FACT_KINDS or written in _OTHER_FIELDS:
        return written
    if ATTRIBUTE_PREFIX + bare in loan.used:
        return ATTRIBUTE_PREFIX + bare
    if OUTPUT_PREFIX + written in loan.definitions:
        return OUTPUT_PREFIX + written
    return SHORT_NAMES.get(written.lower())


def why_unknown(loan: LoanPolicy, written: str) -> str:
    if written in RECORD_FIELDS:
        return f"{written} has no bearing on a policy."
    meant = {name: name for name in (*FACT_KINDS, *own_facts(loan))} | SHORT_NAMES
    close = get_close_matches(written[:80].lower(), meant, n=1)
    hint = f"; did you mean {meant[close[0]]}?" if close else "."
    return f"{written[:80]} is not a fact of the application or of its policy{hint}"


def changeable_name(loan: LoanPolicy, written: str, pointer: str) -> str:
    name = known_name(loan, written)
    if name is None:
        raise Impossible(pointer, why_unknown(loan, written))
    if name in loan.definitions or (name in FACT_KINDS and name not in (*NUMBERS, *loan.declarations)):
        label = loan.declaration_of(name).label
        raise Impossible(pointer, f"The {label} is worked out from other facts, so change one of those.")
    return name
