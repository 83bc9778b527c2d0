"""Why a sign-in failed. Anyone may see these words, so they hold nothing secret."""

import re

from loandesk.domain.errors import Unauthenticated, Unavailable

_RETRY_AFTER_S = 10


def unusable(code: str, why: str) -> Unavailable:
    """For a fault of the provider, or of our settings for it."""
    return Unavailable(code, f"Single sign-on is not available. {why}", _RETRY_AFTER_S)


def bad_token(why: str) -> Unauthenticated:
    return Unauthenticated("invalid_id_token", f"The provider's token was refused. {why}")


def error_code(given: object) -> str:
    """OAuth's name for an error, if it looks like one. Its description could quote anything."""
    return given if isinstance(given, str) and re.fullmatch("[a-z_]{1,40}", given) else "unknown_error"
