"""What happens to a decision after it is made. A decision never changes, so each is a step of its own."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from loandesk.domain.review.decisions import Decision, SecondApproval
from loandesk.domain.values import Frozen, Json

FollowUpKind = Literal[
    "second_approval",  # its details are `agree` and `note`
    "condition_cleared",  # `condition_id`, `condition` (its text), `note`, and any `document_id` and `sha256`
    "notice_details",  # what the notice needs besides the decision; the newest counts
    "notice_sent",  # `sent_at`, and the notice as it went out
    "unanswered",  # `note`
]


class FollowUp(Frozen):
    event: FollowUpKind
    decision_id: str
    by: str
    at: datetime
    details: Json


def with_follow_ups(decision: Decision, follow_ups: Iterable[FollowUp]) -> Decision:
    for each in follow_ups:
        decision = decision.model_copy(update=_effect(decision, each))
    return decision


def decisions_among(outputs: Iterable[Json]) -> list[Decision]:
    """From the outputs of the steps that people added to a review, oldest first."""
    found: dict[str, Decision] = {}
    for output in outputs:
        if "outcome" in output:
            found[output["id"]] = Decision.model_validate(output)
        else:
            follow_up = FollowUp.model_validate(output)
            found[follow_up.decision_id] = with_follow_ups(found[follow_up.decision_id], [follow_up])
    return list(found.values())


def _effect(decision: Decision, follow_up: FollowUp) -> Json:
    details = follow_up.details
    match follow_up.event:
        case "second_approval":
            answer = SecondApproval(**details, by=follow_up.by, at=follow_up.at)
            return {"second_approval": answer, "state": "final" if answer.agree else "refused"}
        case "condition_cleared":
            cleared = {"cleared_by": follow_up.by, "cleared_at": follow_up.at, "note": details["note"]}
            cleared["document_id"] = details.get("document_id")
            return {
                "conditions": tuple(
                    each.model_copy(update=cleared) if each.id == details["condition_id"] else each
                    for each in decision.conditions
                )
            }
        case "notice_sent":
            return {"notice_sent_at": datetime.fromisoformat(details["sent_at"])}
        case "unanswered":
            return {"unanswered_at": follow_up.at}
        case "notice_details":
            return {}
