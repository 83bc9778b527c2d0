"""Coach."""

from loandesk.api.access import api_router

router = api_router("Conversations")
