"""What the engine needs to know about a kind of job."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, NamedTuple, TypeVar, cast

from sqlalchemy import Connection

from loandesk.broker.lanes import LiveLane
from loandesk.domain.audit.chain import SealedStep
from loandesk.domain.audit.steps import Step
from loandesk.domain.events import Event
from loandesk.domain.jobs import Audience, JobInput, JobStatus, Mode
from loandesk.domain.values import Json
from loandesk.store.jobs import JobRow
from loandesk.store.leases import JobFlags

Input = TypeVar("Input", bound=JobInput)


class EndedJob(NamedTuple):
    job: JobRow  # as it was claimed
    status: JobStatus
    mode: Mode
    outcome: Json | None  # what its work gave, if it completed
    model_calls: int
    finished_at: datetime


class OnEnd:
    """What a kind adds to the transaction that ends a job. This one adds nothing."""

    def lock_first(self, conn: Connection, ended: EndedJob) -> Any:
        """Locks the rows that other transactions lock before they lock a job. `finish` gets what it gives."""

    def columns(self, ended: EndedJob) -> Json:
        """Further values for the job's row."""
        return {}

    def finish(self, conn: Connection, ended: EndedJob, flags: JobFlags, locked: Any) -> list[Event]:
        """Makes any further changes, and says what happened."""
        return []


@dataclass(frozen=True)
class JobKind(Generic[Input]):
    name: str  # stored with each job, so it can never change
    noun: str  # for errors: "There is no question with that id."
    lane: LiveLane  # "chats" for short work that a person waits for, else "reviews"
    audience: Audience  # "staff" or "applicant"
    # The module whose `work(run)` does the job. Only a worker imports it, since LangGraph is slow to load.
    work: str
    on_end: OnEnd
    max_claims: int = 5  # it fails once this many workers have died while they held it

    def input_in(self, first_step: SealedStep | Step) -> Input:
        output = (
            first_step.output if isinstance(first_step, Step) else json.loads(first_step.content)["output"]
        )
        return cast(Input, output)
