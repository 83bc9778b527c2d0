"""The facts on which a policy has had its say, so that a rule of thumb need not overrule it."""

from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.tables import Table

# A limit on any one of a group settles the others.
_SAME_MATTER = (
    frozenset({"loan_to_value", "combined_loan_to_value", "down_payment_ratio"}),
    frozenset({"requested_amount", "customer_exposure"}),
)
# A condition that sets these against each other limits the ratio, whatever the policy calls it.
_RATIOS = {
    "loan_to_value": ({"requested_amount", "property_value"}, {"down_payment", "property_value"}),
    "loan_to_income": ({"requested_amount", "annual_income"},),
    "debt_to_income_ratio": ({"monthly_debt", "annual_income"},),
}


def facts_limited_by_tier(evaluation: Evaluation) -> set[str]:
    """By the tier that was met, with the knock-outs. None, if no tier was."""
    tier, loan, limited = evaluation.tier, evaluation.loan, set[str]()

    def passes_on_its_inputs(name: str) -> bool:
        """A table of limits doesn't limit what it is looked up by. A table of grades does."""
        body = loan.definitions.get(name)
        return body is not None and not (isinstance(body, Table) and not loan.declaration_of(name).choices)

    for condition in loan.require + tier.conditions + tier.applies_when if tier else ():
        for comparison in condition.test.comparisons():
            if comparison.operation != "is missing":
                names = set(loan.behind(comparison.names, passes_on_its_inputs))
                limited |= names | {
                    ratio for ratio, ways in _RATIOS.items() if any(way <= names for way in ways)
                }
    return limited.union(*(group for group in _SAME_MATTER if group & limited))
