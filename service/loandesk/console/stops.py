"""An action that was asked for on a page older than the case. It stops, shows why, and can be sent again."""

from typing import Annotated

from fastapi import Depends, Form, Request, Response

from loandesk.console import history_view
from loandesk.console.allowed_actions import Action
from loandesk.console.currency import policy_in_force
from loandesk.console.pages import render_refusal
from loandesk.domain.cases.history import HistoryEntry
from loandesk.domain.errors import Invalid, Stale
from loandesk.domain.values import Json
from loandesk.services import Services
from loandesk.usecases.applicants import Seen, StoredApplicant, get_applicant
from loandesk.usecases.history import history_of

_LATEST_SHOWN = 4


async def _seen(seen: Annotated[str, Form()] = "") -> Seen:
    return [seen] if seen else None


async def _reason(reason: Annotated[str, Form()] = "") -> str:
    return reason.replace("\r\n", "\n").strip()


TheVersionSeen = Annotated[Seen, Depends(_seen)]
TheReason = Annotated[str, Depends(_reason)]


def changed_since(services: Services, applicant: StoredApplicant, seen: Seen) -> Json | None:
    """For the macro `history.changed`. A page that shows it may carry the present version."""
    if not seen or applicant.version in seen:
        return None
    entries = history_of(services, applicant.applicant_id)
    told = history_view.told(services, entries, applicant, policy_in_force(services))
    decision = next((each for each in told if _still_stands(each.entry, applicant)), None)
    return {"decision": decision, "latest": told[:_LATEST_SHOWN]}


def stopped(
    request: Request,
    services: Services,
    applicant_id: str,
    action: Action,
    error: Stale | Invalid,
    seen: Seen,
    reason: str | None = None,
) -> Response:
    """A reason that was refused comes back in the same way. It is None for an action that takes none."""
    applicant = get_applicant(services, applicant_id)
    context = {"applicant": applicant, "changed": changed_since(services, applicant, seen)}
    return render_refusal(request, "applicants/stopped.html", error, **context, action=action, reason=reason)


def _still_stands(entry: HistoryEntry, applicant: StoredApplicant) -> bool:
    if entry.kind == "decided":
        return applicant.stage == "second_approval" or entry.details["outcome"] == applicant.status
    return entry.kind == applicant.status == "withdrawn"
