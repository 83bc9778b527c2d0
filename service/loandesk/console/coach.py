"""The coach."""

from loandesk.console.access import console_router

router = console_router()
