"""An application's history, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from loandesk.console.currency import PolicyInForce
from loandesk.console.document_lines import document_address
from loandesk.console.filters import count, day, label, terms
from loandesk.console.record_merge import Path, is_same
from loandesk.console.record_view import Change, RecordView, changes
from loandesk.domain.cases.history import EDITS, EntryKind, HistoryEntry
from loandesk.domain.review.terms import Terms
from loandesk.domain.values import Json
from loandesk.services import Services
from loandesk.usecases.applicants import StoredApplicant

# These say all that is left once an entry's details have been erased.
_TITLES: dict[EntryKind, str] = {
    "stored": "Added",
    "carried_over": "History begun",
    "edited": "Edited",
    "review_started": "Review started",
    "review_completed": "Review completed",
    "review_stopped": "Review stopped",
    "decided": "Decided",
    "second_approval": "Second approval answered",
    "condition_cleared": "Condition cleared",
    "notice_details": "Details for the notice given",
    "notice_sent": "Notice sent",
    "unanswered": "Closed for want of an answer",
    "reopened": "Reopened",
    "withdrawn": "Withdrawn",
    "removed": "Removed",
    "stored_again": "Added again",
    "document_added": "Document added",
    "figures_entered": "A document's figures entered",
    "document_set_aside": "Document set aside",
    "document_brought_back": "Document brought back",
    "document_read_again": "Document read again",
    "assigned": "Assigned",
    "released": "Released",
    "hold_placed": "Legal hold placed",
    "hold_lifted": "Legal hold lifted",
    "erased": "Erased",
}


class Told(NamedTuple):
    entry: HistoryEntry
    title: str
    lines: Sequence[Change] = ()
    document: str | None = None  # its address


def told_without_details(entries: Sequence[HistoryEntry]) -> list[Told]:
    """Newest first."""
    return [Told(entry, _TITLES[entry.kind]) for entry in reversed(entries)]


def told(
    services: Services, entries: Sequence[HistoryEntry], applicant: StoredApplicant, active: PolicyInForce
) -> list[Told]:
    """Newest first. An amount has the currency of its time, and a reason the words of its review's policy."""
    versions = {
        each.review_id: each.details["policy_version"] for each in entries if each.kind == "review_started"
    }
    assumed, found = active.currency_assumed_for(applicant), []
    after = RecordView({}, active.policy, active.currency_of(applicant))
    for entry in reversed(entries):
        if entry.kind in EDITS:
            old, new = entry.details["before"], entry.details["after"]
            currency = old.get("currency", assumed if "currency" in new else after.currency)
            before = RecordView(old, active.policy, currency)
            lines = list(changes(before, replace(after, record=new)))
            after = before
        else:
            policy = services.policy(versions.get(entry.review_id, active.version))
            lines = [Change(line) for line in _Wording(policy.reason_labels, after.currency).of(entry)]
        document_id = entry.details.get("document_id")
        address = document_id and document_address(applicant.applicant_id, document_id)
        found.append(Told(entry, _title(entry), lines, address))
    return found


def who_last_changed(entries: Sequence[HistoryEntry], path: Path) -> str:
    for entry in reversed(entries):
        if entry.kind in EDITS and not is_same(
            *(_at(path, entry.details[side]) for side in ("before", "after"))
        ):
            return entry.by
    return "someone"


def _at(path: Path, record: Json) -> object:
    match path:
        case ("attributes", name):
            return record.get("attributes", {}).get(name)
        case ("co_borrowers", _, name):  # by any place, since places shift
            return [each.get(name) for each in record.get("co_borrowers", ())]
    return record.get(str(path[0]))


def _title(entry: HistoryEntry) -> str:
    details = entry.details
    match entry.kind:
        case "decided":
            return label(details["outcome"]) if details["outcome"] != "incomplete" else "Found incomplete"
        case "second_approval":
            return f"Second approval {'given' if details['agree'] else 'refused'}"
        case "review_stopped":
            return f"Review {details['status']}"
        case "assigned":
            return f"Assigned to {details['to']}"
    return _TITLES[entry.kind]


@dataclass(frozen=True)
class _Wording:
    reasons: dict[str, str]
    currency: str | None

    def of(self, entry: HistoryEntry) -> Iterator[str]:
        details = entry.details
        match entry.kind:
            case "carried_over":
                yield "Of what came before, only reviews and decisions were recorded."
            case "review_started":
                yield f"Under policy version {details['policy_version']}."
                if confirmed := details.get("confirmed"):
                    yield f"Proposed facts confirmed: {', '.join(map(label, confirmed)).lower()}."
            case "review_completed":
                concerns = f" {count(details['concerns'], 'concern')}." if details["concerns"] else ""
                advice, risk = (label(details[name]).lower() for name in ("recommendation", "risk_category"))
                yield f"Advice: {advice}. Risk: {risk}.{concerns}"
            case "decided":
                yield from self._decision(details)
            case "condition_cleared":
                yield details["condition"]
                if "document_id" in details:
                    yield f"With the document “{details['name']}”."
            case (
                "document_added"
                | "figures_entered"
                | "document_set_aside"
                | "document_brought_back"
                | "document_read_again"
            ):
                yield details["name"]
            case "notice_sent":
                how = f" by {label(details['method']).lower()}" if details.get("method") else ""
                yield f"It went out{how} on {day(datetime.fromisoformat(details['sent_at']))}."
                if details.get("draft"):
                    yield "It was still marked as a draft."
            case "reopened" | "withdrawn":
                if details["was"] not in ("intake", "reviewing"):
                    yield f"It had been {details['was']}."
                if details.get("question"):
                    yield f"The applicant was asked: {details['question']}"
            case "assigned" | "released" if details["from"]:
                yield f"It had been assigned to {details['from']}."

    def _decision(self, details: Json) -> Iterator[str]:
        if codes := details["reason_codes"]:
            yield f"Reasons: {'; '.join(self.reasons.get(code, code) for code in codes)}."
        if details["terms"]:
            yield f"Terms: {terms(Terms(**details['terms']), self.currency)}."
        if details["against_advice"]:
            yield "This went against the advice."
        if details["state"] == "awaiting_second_approval":
            yield "It needed a second approval to take effect."
