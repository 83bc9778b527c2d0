"""Every router of the API. A fixed path comes before a pattern that would match it."""

from loandesk.api import applicants, keys, operations, reviews

ROUTERS = (
    reviews.router,
    applicants.router,
    keys.router,
    operations.router,
    operations.open_router,
)
