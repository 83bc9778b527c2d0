"""Talking to a lender's OpenID Connect provider."""
