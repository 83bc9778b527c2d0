"""What the desk knows about an application, besides its record. A review seals it at acceptance."""

from datetime import date

from loandesk.domain.values import Frozen


class Circumstances(Frozen):
    first_stored: date | None = None  # the application's date, unless the record gives one
    assumed_currency: str | None = None  # that of its amounts, unless the record gives one
    other_loans: int | float | None = None  # the same customer's, in total; None when that isn't known


NO_CIRCUMSTANCES = Circumstances()
