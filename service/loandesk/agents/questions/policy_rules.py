"""The policy for a case's loan type, in words and within a bounded length."""

from collections.abc import Iterable, Iterator

from loandesk.agents.questions.wording import bounded
from loandesk.agents.review.case import Case
from loandesk.agents.withheld import HIDDEN_RULE
from loandesk.domain.policy.policy import Condition, Tier
from loandesk.domain.policy.tables import Table
from loandesk.domain.review.scenarios.wording import listed

NO_TIER = "no tier of the policy covers this loan"

_MOST_FOR_TIERS = 3000
_MOST_FOR_A_PART = 800
_SCORE_RULES = {
    "lowest": "the lowest score",
    "highest": "the highest score",
    "average": "the average score",
    "first": "the first borrower's score",
}


def rules_of(case: Case) -> str:
    loan = case.evaluation.loan
    if not loan.tiers:
        return f"{NO_TIER.capitalize()}."
    lines = [f"Every tier needs {_rules(case, loan.require)}."] if loan.require else []
    lines += bounded((_tier(case, tier) for tier in loan.tiers), _MOST_FOR_TIERS)
    if case.policy.format > 1 or case.applicant.co_borrowers:
        lines.append(
            f"Of several borrowers, {_SCORE_RULES[loan.score_rule]} counts; incomes and debts add up."
        )
    worked_out = [name for name in loan.definitions if name in loan.used and name not in loan.outputs]
    for title, parts in (
        ("Outputs", _definitions(case, loan.outputs)),
        ("Formulas and tables", _definitions(case, worked_out)),
        ("Stipulations", _stipulations(case)),
    ):
        if kept := bounded(dict.fromkeys(parts), _MOST_FOR_A_PART):
            lines.append(f"{title}: {'; '.join(kept)}.")
    return " ".join(lines)


def _tier(case: Case, tier: Tier) -> str:
    band = "".join(f", when {case.view.withheld.text_of(rule)}" for rule in tier.applies_when)
    needs = _rules(case, tier.conditions) or "nothing more"
    return f"The {tier.name} tier ({tier.risk_category} risk{band}) needs {needs}."


def _rules(case: Case, rules: Iterable[Condition]) -> str:
    """A rule that has an `and` or an `or` of its own is bracketed, or the list would change its meaning."""
    texts = ((case.view.withheld.text_of(rule), rule.test.operation) for rule in rules)
    return listed(bounded(f"({text})" if kind in ("and", "or") else text for text, kind in texts))


def _definitions(case: Case, names: Iterable[str]) -> Iterator[str]:
    for name in names:
        body, label = case.evaluation.loan.definitions[name], case.trace.label(name)
        if case.view.withheld.rule([name]):
            yield HIDDEN_RULE
        elif isinstance(body, Table):
            yield f"{label} is looked up by {listed([column.input.text for column in body.columns])}"
        else:
            yield f"{label} = {body.text}"


def _stipulations(case: Case) -> Iterator[str]:
    for each in case.evaluation.loan.stipulations:
        if each.when and case.view.withheld.rule(each.when.names):
            yield HIDDEN_RULE
        else:
            yield each.text.rstrip(".") + (f", when {each.when.text}" if each.when else "")
