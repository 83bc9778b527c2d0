"""The last step of an erased job. It accounts for the emptied steps before it, and seals what was kept."""

from typing import TypedDict

from loandesk.domain.values import Json

AGENT = "erasure"
WHAT_GOES = (
    "the content of every earlier step",
    "the result or answer, and its copies",
    "the models' raw replies",
    "the reasons, notes, terms and follow-ups of decisions",
)


class Kept(TypedDict):
    """The rows beside the chain, as the erasure left them."""

    job: Json
    ledger: list[Json]  # what `model_calls` doesn't say of each call
    decisions: list[Json]


class Erasure(TypedDict):
    event: str
    by: str
    applicant_id: str
    erased: list[str]
    policy: Json | None  # its `version` and `hash`
    kept: Kept
    fault: str | None  # what the audit found just before, so that an erasure can't hide it


def damaged_before(fault: str) -> str:
    return f"it was damaged before it was erased: {fault}"
