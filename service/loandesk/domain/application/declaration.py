"""All that Loandesk knows about one field or derived fact."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from loandesk.domain.reasons import ReasonCode

Unit = Literal["points", "percent", "years", "months", "money", "times", "number", "text"]
Section = Literal["Applicant", "Loan", "Income and credit", "Security"]


class Formula(NamedTuple):
    """`compute` takes the inputs' values in order. It is called only when each is known exactly."""

    inputs: tuple[str, ...]
    compute: Callable[..., Decimal | None]


class ChatQuestion(NamedTuple):
    position: int  # the lowest is asked first
    label: str
    question: str
    hint: str  # for someone who asks what is meant, or whose answer couldn't be read


@dataclass(frozen=True, eq=False)
class Declaration:
    unit: Unit
    label: str = ""  # inside a sentence; by default, its name with spaces
    identifies: bool = False  # if so, no model is shown it and no policy may rest on it

    # For policies.
    reason: ReasonCode = "other"  # for a failed condition that names no reason of its own
    formula: Formula | None = None  # used when the record doesn't give the value
    read_from_notes: bool = False  # whether `reading.notes` can give it; an audit accepts no other from there
    also_called: tuple[str, ...] = ()  # a policy that uses one of these words is told the real name

    # For imports: a pattern over a header's letters and digits, in lower case. By default, its name.
    # Rows without ids get one from what is recognised, so a new spelling gives new ids to files that have it.
    headers: str = ""

    # For the console.
    section: Section | None = None
    title: str = ""  # by default, its label
    hint: str | None = None

    chat: ChatQuestion | None = None  # if the intake chat asks for it
