"""A scenario's figures beside those of the review."""

from typing import NamedTuple

from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.review.scenarios.metrics import MAIN_FIGURES, total_interest
from loandesk.domain.review.scenarios.running import ScenarioRun
from loandesk.domain.review.scenarios.wording import shown, value_shown, with_labels


class Row(NamedTuple):
    title: str
    before: str
    after: str


class ScenarioView(NamedTuple):
    run: ScenarioRun
    rows: list[Row]
    reasons: list[str]


def view_of(run: ScenarioRun) -> ScenarioView:
    before, after = _figures(run.before), _figures(run.after)
    rows = [Row(title, before.get(title, "unknown"), value) for title, value in after.items()]
    result = run.outcome.result
    reasons = [*(each.text for each in result.reasons), *result.warnings]
    known = [row for row in rows if (row.before, row.after) != ("unknown", "unknown")]
    return ScenarioView(run, known, [with_labels(text, run.after.loan) for text in reasons])


def _figures(evaluation: Evaluation) -> dict[str, str]:
    loan = evaluation.loan
    figures = {
        "Tier": evaluation.tier.name if evaluation.tier else "none",
        "Risk": evaluation.risk_category,
        **{
            loan.declaration_of(name).label.capitalize(): value_shown(evaluation, name)
            for name in MAIN_FIGURES
        },
        "Total interest": shown(evaluation, "requested_amount", total_interest(evaluation)),
    }
    outputs = {
        f"The policy's {loan.declaration_of(name).label}": value_shown(evaluation, name)
        for name in loan.outputs
    }
    return figures | outputs
