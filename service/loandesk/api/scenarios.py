"""What-ifs on a review."""

from typing import Annotated

from fastapi import Body

from loandesk.api.access import TheCaller, api_router, needs
from loandesk.domain.review.scenarios.running import run_scenario
from loandesk.domain.review.scenarios.scenario import Scenario, ScenarioOutcome
from loandesk.usecases.scenarios import as_reviewed
from loandesk.web.state import TheServices

router = api_router("Conversations")
_EXAMPLE = {
    "add": {"annual_income": 600000},
    "solve_for": "term_months",
    "until": "debt_to_income_ratio < 40%",
}


@router.post("/reviews/{review_id}/scenarios", dependencies=needs("decide"))
def run_review_scenario(
    services: TheServices,
    caller: TheCaller,
    review_id: str,
    scenario: Annotated[Scenario | None, Body(examples=[_EXAMPLE])] = None,
) -> ScenarioOutcome:
    """Runs the review's policy version on a changed copy of its application, and can solve for one number.

    The review must have completed. No model is called, and nothing is stored.
    """
    return run_scenario(as_reviewed(services, caller, review_id), scenario or Scenario()).outcome
