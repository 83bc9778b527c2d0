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
            "income_quote": None,
            "financial_summary": "The applicant asks for a loan and states a regular income from work.",
            "explicit_indicators": ["A credit score is on record", "The income is stated"],
            "inferred_risks": ["The income rests on one source"],
            "likely_purpose": "A planned purchase",
        }
    if asked.shape == POLICY:
        return {"justification": "Each condition was compared with the facts on record, as listed."}
    if asked.shape == ADVICE:
        return {
            "rationale": "The advice follows from the checks that were run.",
            "recommendations": [{"kind": "documents", "text": "Ask for recent pay slips."}],
            "reviewer_notes": "Verify the income before deciding.",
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


def except_for(shape, answer):
    """A script that is sensible, but for one agent. `answer` may be a function of the request."""

    def script(asked):
        if asked.shape != shape:
            return sensible(asked)
        return answer(asked) if callable(answer) else answer

    return script
