"""What a policy's conditions need: facts that a file may lack, and amounts in the policy's currency."""

from collections.abc import Collection, Iterable
from functools import cache

from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.policy.policy import Condition, LoanPolicy, Policy
from loandesk.domain.policy.tables import Table

_ALWAYS_KNOWN = ("application_date", "borrowers")


def facts_lacking(policy: Policy, loan_types: Iterable[str], fields: Collection[str]) -> list[str]:
    """Those that the conditions of these loan types use, and that the fields neither hold nor lead to."""
    loans = dict.fromkeys(map(policy.for_loan_type, loan_types))
    return sorted({name for loan in loans for name in _lacking_in(loan, fields)})


def _lacking_in(loan: LoanPolicy, fields: Collection[str]) -> set[str]:
    @cache
    def behind(name: str) -> set[str]:
        if loan.is_own_fact(name):
            is_text_field = name in fields and RECORD_FIELDS[name].unit == "text"
            return set() if is_text_field or ATTRIBUTE_PREFIX + name in fields else {name}
        if name in loan.declarations or name in loan.definitions:
            return set[str]().union(*map(behind, loan.inputs_of(name)))
        if name in fields or name in _ALWAYS_KNOWN:
            return set()
        inputs, formula = list(loan.inputs_of(name)), loan.declaration_of(name).formula
        spared = [*formula.optional] if formula else []
        if loan.assumed_rate is not None and not loan.prices_rate:
            spared.append("interest_rate")
        lacking = set[str]().union(*(behind(each) for each in inputs if each not in spared))
        # A ratio that a column could state is named itself, rather than all that it could be worked out from.
        return {name} if not inputs or (lacking and name in RECORD_FIELDS) else lacking

    return {each for condition in loan.conditions for name in condition.test.names for each in behind(name)}


def rests_on_currency(loan: LoanPolicy, condition: Condition) -> bool:
    """Whether it uses an amount that the policy gives. A ratio of the applicant's own amounts doesn't."""
    expressions = [condition.test]
    for name in loan.behind(condition.test.names):
        if isinstance(body := loan.definitions.get(name), Table):
            expressions += [*(column.input for column in body.columns), *(row.value for row in body.rows)]
        elif body:
            expressions.append(body)
    return any(part.operation == "in the policy's currency" for each in expressions for part in each.parts())
