"""What a well-behaved model answers in a review."""

INTAKE, POLICY, ADVICE, PANEL, ROUTE = (
    "IntakeFindings",
    "PolicyExplanation",
    "LendingAdvice",
    "PanelOpinion",
    "Route",
)


def sensible(asked):
    if asked.shape == INTAKE:
        return {
            "findings": [],
            "facts": [],
            "contrary_quote": None,
            "financial_summary": "The applicant asks for a loan and states a regular income from work.",
            "likely_purpose": "A planned purchase",
        }
    if asked.shape == POLICY:
        said = "Each condition was compared with the facts on record, as listed."
        return {"justification": said, "policy_status": status_told(asked)}
    if asked.shape == ADVICE:
        return {
            "rationale": "The advice follows from the checks that were run.",
            "recommendations": [{"kind": "documents", "text": "Ask for recent pay slips."}],
            "reviewer_notes": "Verify the income before deciding.",
            "recommendation": "approve" if "recommendation is approve" in asked.said else "needs_review",
        }
    if asked.shape == PANEL:
        by_signals = asked.field("decision")["enum"][0]
        return {
            "analysis": "Nothing stands out beyond the signals.",
            "decision": by_signals,
            "concern_fields": [],
        }
    if asked.shape == ROUTE:
        return {"next": asked.field("next")["enum"][0]}
    return "This script has no answer to that."


def status_told(asked):
    result = asked.said.rpartition("<result>")[2].lstrip()
    if result.startswith("The application meets"):
        return "met"
    return "not_met" if result.startswith("The application does not meet") else "insufficient_data"


def reading(**parts):
    """A script that is sensible, and says this of the notes."""
    return except_for(INTAKE, lambda asked: sensible(asked) | parts)


def finding(kind, quote, text="The notes raise this."):
    return {"quote": quote, "kind": kind, "text": text}


def fact(quote, value, unit="years", name="stable_income_years"):
    return {"fact": name, "quote": quote, "value": value, "unit": unit}


def except_for(shape, answer):
    """A script that is sensible, but for one agent. `answer` may be a function of the request."""

    def script(asked):
        if asked.shape != shape:
            return sensible(asked)
        return answer(asked) if callable(answer) else answer

    return script
