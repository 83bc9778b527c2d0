"""Keys, and the people who have signed in."""

from loandesk.console.access import console_router

router = console_router()
