"""Every router of the API. A fixed path comes before a pattern that would match it."""

from loandesk.api import (
    access_log,
    applicants,
    backtests,
    coach,
    decisions,
    erasure,
    imports,
    intakes,
    keys,
    notices,
    operations,
    policies,
    questions,
    reviews,
    scenarios,
)

ROUTERS = (
    imports.router,
    reviews.router,
    decisions.router,
    notices.router,
    applicants.router,
    erasure.router,
    questions.router,
    scenarios.router,
    intakes.router,
    coach.router,
    policies.router,
    backtests.router,
    keys.router,
    access_log.router,
    operations.router,
    operations.open_router,
)
