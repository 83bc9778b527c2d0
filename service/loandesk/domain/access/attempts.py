"""One trip to the provider and back. Only the browser keeps it, so any replica can finish it."""

from datetime import timedelta
from typing import NamedTuple, Self
from urllib.parse import quote, unquote

from loandesk.domain.errors import Unauthenticated
from loandesk.domain.ids import derived_secret, new_secret
from loandesk.domain.values import now

ATTEMPT_LIFETIME = timedelta(minutes=10)


class Attempt(NamedTuple):
    """The state, the nonce and PKCE's verifier follow from all three fields, so none can be altered."""

    started_at: int  # in seconds since 1970
    secret: str
    wanted: str  # the page to go on to

    @classmethod
    def new(cls, wanted: str) -> Self:
        return cls(int(now().timestamp()), new_secret(""), wanted)

    @classmethod
    def resumed(cls, kept: str, state: str) -> Self:
        """From the browser's `text`, and the state that the provider has sent back."""
        try:
            started_at, secret, wanted = kept.split(".", 2)
            attempt = cls(int(started_at), secret, unquote(wanted))
            age_s = now().timestamp() - attempt.started_at
        except (ValueError, OverflowError):
            raise stale_attempt() from None
        # Another replica's clock may be ahead.
        if attempt.state != state or abs(age_s) > ATTEMPT_LIFETIME.total_seconds():
            raise stale_attempt()
        return attempt

    @property
    def text(self) -> str:
        return f"{self.started_at}.{self.secret}.{quote(self.wanted, safe='')}"

    @property
    def state(self) -> str:
        return derived_secret("", self.text, "state")

    @property
    def nonce(self) -> str:
        return derived_secret("", self.text, "nonce")

    @property
    def verifier(self) -> str:
        return derived_secret("", self.text, "verifier")


def stale_attempt() -> Unauthenticated:
    detail = "That sign-in has been used, took too long, or began at another address or in another browser."
    return Unauthenticated("stale_sign_in", f"{detail} Sign in again.")
