"""The cells that the export of results and the export of decisions share."""

from loandesk.domain.review.decisions import Decision
from loandesk.domain.review.fact_range import FactRange
from loandesk.domain.review.result import Result
from loandesk.domain.values import rfc3339
from loandesk.importing.export import ExportCell

# They have a prefix, so that importing an export doesn't turn a derived ratio into a stated one.
_FIGURES = (
    *("credit_score", "annual_income", "debt_to_income_ratio", "housing_ratio"),
    *("loan_to_value", "combined_loan_to_value", "monthly_payment"),
)
FIGURE_COLUMNS = tuple(f"reviewed_{name}" for name in _FIGURES)
DECISION_COLUMNS = (
    *("decision_state", "against_advice", "reasons_not_found"),
    *("offered_amount", "offered_interest_rate", "offered_term_months", "conditions", "open_conditions"),
    *("needed", "respond_by", "second_approver", "second_approval_note", "notice_sent_at"),
)


def yes_or_no(value: bool) -> str:
    return str(value).lower()


def figures_of(result: Result) -> dict[str, ExportCell]:
    """As the policy saw them, whether they were stated or worked out."""
    return {f"reviewed_{name}": _figure(result.facts[name]) for name in _FIGURES if name in result.facts}


def about_decision(decision: Decision) -> dict[str, ExportCell]:
    second = decision.second_approval
    return {
        "decision_state": decision.state,
        "against_advice": yes_or_no(decision.against_advice),
        "reasons_not_found": " ".join(decision.reasons_not_found or ()),
        **{f"offered_{name}": value for name, value in decision.terms or ()},
        "conditions": " | ".join(each.text for each in decision.conditions),
        "open_conditions": " | ".join(each.text for each in decision.open_conditions),
        "needed": " | ".join(decision.needed or ()),
        "respond_by": decision.respond_by.isoformat() if decision.respond_by else None,
        "second_approver": second.by if second else None,
        "second_approval_note": second.note if second else None,
        "notice_sent_at": rfc3339(decision.notice_sent_at) if decision.notice_sent_at else None,
    }


def _figure(known: FactRange) -> ExportCell:
    low = round(known.low, 6)
    if known.high == known.low:
        return low
    start = f"over {low}" if known.low_exclusive else str(low)
    if known.high is None:
        return start if known.low_exclusive else f"{low} or more"
    return f"{start} to {'under ' * known.high_exclusive}{round(known.high, 6)}"
