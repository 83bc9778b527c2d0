"""A case's history: a hash chain like a job's, with an entry for each thing that happened.

An entry's header says what happened, who did it and when, and outlives an erasure. Its content holds the
details, the standing that followed, and a fingerprint of the case as it was found.
"""

import json
from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import Field

from loandesk.domain.cases.standing import Standing
from loandesk.domain.ids import sha256
from loandesk.domain.review.follow_ups import FollowUpKind
from loandesk.domain.values import Frozen, Json

EntryKind = (
    Literal[
        "stored",
        "carried_over",  # from a release that kept no history
        "edited",  # its details are `before` and `after`, with the fields that changed
        "review_started",
        "review_completed",
        "review_stopped",
        "decided",
        "reopened",
        "withdrawn",
        "removed",
        "stored_again",  # after it was removed; its details are those of an edit
        "document_added",  # the details of these five have `document_id`, `name` and `sha256`
        "figures_entered",
        "document_set_aside",
        "document_brought_back",
        "document_read_again",
        "assigned",
        "released",
        "hold_placed",
        "hold_lifted",
        "erased",
    ]
    | FollowUpKind
)
EDITS: tuple[EntryKind, ...] = ("edited", "stored_again")
LOANDESK = "Loandesk"  # who did what no person did


class Happening(NamedTuple):
    kind: EntryKind
    by: str
    at: datetime
    details: Json


class HistoryEntry(Frozen):
    kind: EntryKind
    by: str
    at: datetime
    reason: str | None = Field(description="The note that the person gave, if any.")
    review_id: str | None
    details: Json = Field(description="They depend on the kind, and are empty once they have been erased.")
    hash: str | None = Field(description="Null for what happened before a history was kept.")


def standing_text(standing: Standing) -> str:
    """As it is stored and sealed. Leaving defaults out keeps it the same when a field is added."""
    return standing.model_dump_json(exclude_defaults=True)


def fingerprint(status: str, review_id: str | None, record: str, standing: str) -> str:
    """Of a case's row. The next entry seals it, so a later change can't hide one made behind our back."""
    return fingerprint_by_hash(status, review_id, sha256(record), standing)


def fingerprint_by_hash(status: str, review_id: str | None, record_hash: str, standing: str) -> str:
    return sha256(json.dumps([status, review_id, record_hash, standing]))


def changed_fields(before: Json, after: Json) -> Json:
    """The details of an edit. A field that is unknown on one side is left out there."""
    names = [name for name in before | after if json.dumps(before.get(name)) != json.dumps(after.get(name))]
    return {
        side: {name: record[name] for name in names if name in record}
        for side, record in (("before", before), ("after", after))
    }
