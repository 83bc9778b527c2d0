"""What can go wrong, in the lender's terms. No message repeats an applicant's values."""

from collections.abc import Sequence
from typing import NamedTuple


class FieldError(NamedTuple):
    pointer: str
    detail: str


class LoandeskError(Exception):
    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


class Invalid(LoandeskError):
    """Input that can't be used as it is."""

    def __init__(self, code: str, detail: str, errors: Sequence[FieldError] = ()) -> None:
        super().__init__(code, detail)
        self.errors = tuple(errors)


class TooLarge(LoandeskError):
    pass


class NotFound(LoandeskError):
    pass


class Conflict(LoandeskError):
    pass


class Stale(LoandeskError):
    """The caller acted on a version that has since changed."""


class Unauthenticated(LoandeskError):
    pass


class Forbidden(LoandeskError):
    pass


class TryLater(LoandeskError):
    def __init__(self, code: str, detail: str, retry_after_s: int) -> None:
        super().__init__(code, detail)
        self.retry_after_s = retry_after_s


class TooBusy(TryLater):
    pass


class Unavailable(TryLater):
    pass
