"""An underwriter accepts proposed facts, and the application is reviewed again with them."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Connection

from loandesk.domain.audit.steps import Step
from loandesk.domain.errors import Conflict, FieldError, Invalid
from loandesk.domain.review.findings import Confirmation, NewConfirmation, ProposedFact
from loandesk.domain.review.review import Review, ReviewInput
from loandesk.domain.values import Json, now
from loandesk.jobs.adding import NewJob
from loandesk.jobs.kinds import REVIEW
from loandesk.jobs.transaction import Transaction
from loandesk.services import Services
from loandesk.store import documents, steps
from loandesk.usecases.idempotency import Requester
from loandesk.usecases.jobs import accept_job
from loandesk.usecases.locked_review import lock_review
from loandesk.usecases.reviews import Confirming, ReviewToAdd, prepare_reviews, read_review


def confirm_facts(services: Services, requester: Requester, review_id: str, new: NewConfirmation) -> Review:
    """Gives the new review. It keeps the policy version, the panel and the findings of the one before."""
    requester.caller.require("decide")

    def prepare(tx: Transaction, new_id: str) -> NewJob[ReviewInput]:
        locked = lock_review(tx.conn, review_id)
        locked.check_is_current()
        locked.check_record_is_unchanged("Review it again first.")
        applicant, review = locked.applicant, locked.review
        before = read_review(tx.conn, review_id)
        result = before.result
        assert result is not None  # it has completed
        made = [
            Confirmation(
                **{name: value for name, value in proposed if name in Confirmation.model_fields},
                confirmed_by=requester.caller.name,
                confirmed_at=now(),
                review_id=review_id,
            ).model_dump(mode="json")
            for proposed in _chosen(result.proposed_facts, new.facts)
        ]
        accepted, reading = _input_and_reading(tx.conn, review_id)
        _check_documents_are_unchanged(tx.conn, accepted, made)
        concerned = [
            opinion.model_dump(mode="json")
            for opinion in (before.panel.opinions if before.panel else ())
            if any(flag.source == "model" for flag in opinion.flags)
        ]
        again = ReviewToAdd(
            new_id,
            applicant,
            accepted["with_panel"],
            accepted["reference"],
            Confirming(made, reading, concerned),
        )
        return prepare_reviews(tx, requester.caller, [again], review.policy_version)[0]

    return accept_job(services, requester, REVIEW, ["confirmation", review_id, new], prepare, read_review)


def _chosen(proposed: Sequence[ProposedFact], names: Sequence[str]) -> Iterator[ProposedFact]:
    offered = [each.fact for each in proposed]
    for index, name in enumerate(names):
        if name not in offered:
            detail = f"The review proposed no such fact. It proposed {', '.join(offered) or 'none'}."
            raise Invalid("fact_not_proposed", detail, [FieldError(f"/facts/{index}", detail)])
    return (each for each in proposed if each.fact in names)


def _check_documents_are_unchanged(conn: Connection, accepted: ReviewInput, made: Sequence[Json]) -> None:
    applicant_id = accepted["applicant"]["applicant_id"]
    present = documents.sealed_for(conn, [applicant_id])[applicant_id]
    changed = {each["id"] for each in accepted.get("documents", ()) if each not in present}
    if any(each["source"] in changed for each in made):
        raise Conflict(
            "document_changed", "The document has changed since this review. Review it again first."
        )


def _input_and_reading(conn: Connection, review_id: str) -> tuple[ReviewInput, Json | None]:
    first, *later = steps.of_jobs(conn, [review_id])
    outputs = (Step.opened(step).output for step in later)
    return REVIEW.input_in(first), next(
        (output["reading"] for output in outputs if "reading" in output), None
    )
