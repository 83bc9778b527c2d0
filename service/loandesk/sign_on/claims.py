"""Finds a person's name and groups among the provider's claims."""

from loandesk.domain.access.keys import MAX_NAME
from loandesk.domain.access.people import Identity
from loandesk.domain.values import Json


def identity_in(claims: Json, groups_claim: str) -> Identity:
    found = _claim(claims, groups_claim)
    listed = found if isinstance(found, list) else [found]  # some providers send a lone group bare
    groups = frozenset(group for group in listed if isinstance(group, str))
    name = (_name(claims) or claims["sub"])[:MAX_NAME]
    return Identity(claims["iss"], claims["sub"], name, groups, _has_too_many(claims, groups_claim))


def says_enough(claims: Json, groups_claim: str) -> bool:
    """Okta, for one, leaves the groups out of the token, and gives them at its userinfo endpoint."""
    has_groups = _claim(claims, groups_claim) is not None
    return _has_too_many(claims, groups_claim) or (has_groups and _name(claims) is not None)


def _name(claims: Json) -> str | None:
    """An address that the provider calls unverified could be anybody's."""
    email = None if claims.get("email_verified") in (False, "false") else claims.get("email")
    names = (email, claims.get("preferred_username"), claims.get("name"))
    return next((name.strip() for name in names if isinstance(name, str) and name.strip()), None)


def _has_too_many(claims: Json, groups_claim: str) -> bool:
    """Entra ID then sends a pointer to its own API in their place."""
    return groups_claim not in claims and _claim(claims, f"_claim_names.{groups_claim}") is not None


def _claim(claims: Json, name: str) -> object:
    """The name may hold dots, as a URL does, or be a path, such as realm_access.roles."""
    if name in claims:
        return claims[name]
    outer, _, inner = name.partition(".")
    return _claim(claims[outer], inner) if isinstance(claims.get(outer), dict) else None
