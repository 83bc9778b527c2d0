"""Webhooks and their deliveries."""

from loandesk.console.access import console_router

router = console_router()
