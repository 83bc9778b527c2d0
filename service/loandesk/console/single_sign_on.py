"""Signing in through the lender's OpenID Connect provider."""

from loandesk.console.access import public_router

router = public_router()
