"""What a review hands on to the next review of the same notes and documents."""

from collections.abc import Sequence

from loandesk.domain.application.borrowers import SHARED_FACTS
from loandesk.domain.review.review import ReviewInput, ReviewOutcome
from loandesk.domain.review.verifications import SealedReading
from loandesk.domain.values import Json

_OF_THE_JOB = ("stable_income_years", "annual_income")


def still_confirmed(before: ReviewInput, record: Json, documents: Sequence[SealedReading]) -> list[Json]:
    """A confirmation lapses if its source changes, or the record gives the fact or changes its subject."""
    earlier, lapsed = before["applicant"], set(record)
    unchanged = {each["id"] for each in before.get("documents", ()) if each in documents}
    unchanged |= {"notes"} if record.get("notes") == earlier.get("notes") else set()
    if record.get("co_borrowers"):
        lapsed.update(SHARED_FACTS if not earlier.get("co_borrowers") else ())
    if any(record.get(name) != earlier.get(name) for name in ("employer", "employment_type")):
        lapsed.update(_OF_THE_JOB)
    return [
        each
        for each in before.get("confirmations", ())
        if each["fact"] not in lapsed and each["source"] in unchanged
    ]


def concerns_found(before: ReviewInput, outcome: ReviewOutcome | None, record: Json) -> list[Json]:
    """A review that never completed hands on what it was given."""
    if record.get("notes") != before["applicant"].get("notes"):
        return []
    source = outcome["result"] if outcome else before.get("earlier_concerns", {})
    return [
        each
        for each in source.get("findings", ())
        if each["kind"] != "strength" and each["source"] == "notes"
    ]
