"""Decisions, and what follows them."""

from typing import Annotated

from fastapi import Depends
from fastapi.responses import StreamingResponse
from pydantic import Field

from loandesk.api.access import TheCaller, TheRequester, api_router, needs
from loandesk.api.parameters import Cursor, IsStrict, Limit, Since, Text, Until
from loandesk.domain.pages import DEFAULT_LIMIT, Page, page_of
from loandesk.domain.review.decisions import Decision, DecisionOutcome, NewDecision, NewSecondApproval
from loandesk.domain.values import Frozen, Note, ShortText
from loandesk.usecases import decision_lists, decisions, follow_ups
from loandesk.usecases.decision_lists import DecisionFilter, ListedDecision
from loandesk.usecases.decisions import Safeguards
from loandesk.web.downloads import CSV_ANSWER, csv_download
from loandesk.web.etags import VersionsSeen
from loandesk.web.state import TheServices

router = api_router("Decisions")
_DECISION = "/reviews/{review_id}/decisions/{decision_id}"


class Remark(Frozen):
    note: Note | None = None


class Clearing(Remark):
    document_id: ShortText | None = Field(None, description="One of the application's, which shows it.")


async def _filter(
    since: Since = None,
    until: Until = None,
    outcome: DecisionOutcome | None = None,
    against_advice: bool | None = None,
    branch: Text = None,
) -> DecisionFilter:
    return DecisionFilter(since, until, outcome, against_advice, branch)


_Wanted = Annotated[DecisionFilter, Depends(_filter)]


@router.get("/decisions", dependencies=needs("read"))
def list_all_decisions(
    services: TheServices, wanted: _Wanted, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[ListedDecision]:
    """Every decision ever made, newest first, those that were later changed included."""
    return decision_lists.list_decisions(services, wanted, cursor, limit)


@router.get("/decisions/{decision_id}", dependencies=needs("read"))
def get_decision(services: TheServices, decision_id: str) -> ListedDecision:
    """Check `in_force` before you act on it."""
    return decision_lists.get_decision(services, decision_id)


@router.get(
    "/exports/decisions", dependencies=needs("read"), response_class=StreamingResponse, responses=CSV_ANSWER
)
def export_decisions(services: TheServices, caller: TheCaller, wanted: _Wanted) -> StreamingResponse:
    """The same as CSV, each with its reasons and the figures that were reviewed."""
    return csv_download("decisions", decision_lists.decisions_csv(services, caller, wanted))


@router.post("/reviews/{review_id}/decisions", status_code=201, dependencies=needs("decide"))
def decide(
    services: TheServices,
    requester: TheRequester,
    review_id: str,
    seen: VersionsSeen,
    strict: IsStrict,
    new: NewDecision,
) -> Decision:
    """A denial needs reason codes, and going against the recommendation needs a note.

    `If-Match` takes the applicant's `ETag`.
    """
    return decisions.decide(services, requester, review_id, new, Safeguards(seen, strict))


@router.get("/reviews/{review_id}/decisions", dependencies=needs("read"))
def list_decisions(
    services: TheServices, review_id: str, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> Page[Decision]:
    """Oldest first. The last that is `final` is in force."""
    later = [made for made in decisions.list_decisions(services, review_id) if made.id > (cursor or "")]
    return page_of(later, limit, lambda made: made.id)


@router.post(f"{_DECISION}/second-approval", status_code=201, dependencies=needs("decide"))
def give_second_approval(
    services: TheServices,
    requester: TheRequester,
    review_id: str,
    decision_id: str,
    seen: VersionsSeen,
    strict: IsStrict,
    new: NewSecondApproval,
) -> Decision:
    """Another person agrees, which makes the decision final, or refuses it. The same person gets 403."""
    return follow_ups.second_approval(
        services, requester, review_id, decision_id, new, Safeguards(seen, strict)
    )


@router.post(f"{_DECISION}/conditions/{{condition_id}}/clear", dependencies=needs("decide"))
def clear_condition(
    services: TheServices,
    caller: TheCaller,
    review_id: str,
    decision_id: str,
    condition_id: str,
    body: Clearing | None = None,
) -> Decision:
    """One of an approval's conditions has been met."""
    return follow_ups.clear_condition(
        services,
        caller,
        review_id,
        decision_id,
        condition_id,
        _note(body),
        body.document_id if body else None,
    )


@router.post(f"{_DECISION}/unanswered", dependencies=needs("decide"))
def close_unanswered(
    services: TheServices, caller: TheCaller, review_id: str, decision_id: str, body: Remark | None = None
) -> Decision:
    """Closes the file of a counteroffer that wasn't taken, or of an application that was never completed."""
    return follow_ups.close_unanswered(services, caller, review_id, decision_id, _note(body))


def _note(body: Remark | None) -> str:
    return (body and body.note) or ""
