"""All that Loandesk knows about one field or derived fact."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from loandesk.domain.application.ranges import Quantity

Unit = Literal[
    "points", "percent", "years", "months", "money", "times", "number", "date", "yes_no", "choice", "text"
]
Section = Literal["Applicant", "Loan", "Income and credit", "Security"]


class Formula(NamedTuple):
    """`compute` takes the inputs' values in order, any of which may be a range."""

    inputs: tuple[str, ...]
    compute: Callable[..., Quantity | None]
    optional: tuple[str, ...] = ()  # these count as zero when unknown; any other makes the result unknown


class ChatQuestion(NamedTuple):
    position: int  # the lowest is asked first
    label: str
    question: str
    hint: str  # for someone who asks what is meant, or whose answer couldn't be read


@dataclass(frozen=True, eq=False)
class Declaration:
    unit: Unit
    label: str = ""  # inside a sentence; by default, its name with spaces
    identifies: bool = False  # if so, no model is shown it and it is none of a policy's ordinary facts

    # For policies.
    reason: str = "other"  # for a failed condition that names no reason of its own
    formula: Formula | None = None  # used when the record doesn't give the value
    read_from_notes: bool = False  # whether a model may propose it; an audit accepts no other from there
    also_called: tuple[str, ...] = ()  # a policy that uses one of these words is told the real name
    adds_nothing_without: str = ""  # a field; while the record lacks it, this fact only repeats another
    choices: tuple[str, ...] = ()
    higher_is_better: bool = False  # `reason` is true only of a value that falls on the worse side
    may_change: bool = False  # whether a path to approval may ask the applicant to change it
    is_share: bool = False  # a plain number that people read as a percentage: 0.93 is shown as 93%

    # For imports: a pattern over a header's letters and digits, in lower case. By default, its name.
    # Rows without ids get one from what is recognised, so a new spelling gives new ids to files that have it.
    headers: str = ""

    # For the console.
    section: Section | None = None
    title: str = ""  # by default, its label
    hint: str | None = None

    chat: ChatQuestion | None = None  # if the intake chat asks for it
