"""Intakes: the staff's pages, and the applicant's own."""

from loandesk.console.access import console_router, public_router

router = console_router()
open_router = public_router()
