"""An intake's answers are never stored whole. They are the readings of its messages, applied in order.

So two messages that run at once can't overwrite each other, and neither has to wait.
"""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sqlalchemy import Connection

from loandesk.agents.intake_chat.known_person import KnownPerson
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.conversations.intakes import MessageInput, MessageOutcome
from loandesk.domain.jobs import ENDED_STATUSES
from loandesk.jobs.kinds import INTAKE_MESSAGE
from loandesk.reading.intake_chat.answers import Answers, MessageReading
from loandesk.reading.intake_chat.reader import read_message
from loandesk.store import applicants, intakes, jobs, steps
from loandesk.store.intakes import IntakeRow
from loandesk.store.jobs import JobRow


class SentMessage(NamedTuple):
    job: JobRow
    input: MessageInput
    outcome: MessageOutcome | None  # once it has completed

    @property
    def is_pending(self) -> bool:
        return self.job.status not in ENDED_STATUSES


def history(conn: Connection, intake_id: str) -> list[SentMessage]:
    rows = {row.id: row for row in jobs.children(conn, intake_id)}
    messages = [
        SentMessage(
            rows[first.job_id],
            INTAKE_MESSAGE.input_in(first),
            json.loads(rows[first.job_id].outcome or "null"),
        )
        for first in steps.of_jobs(conn, rows, seq=1)
    ]
    return sorted(messages, key=lambda one: one.input["turn"])


def known_person(conn: Connection, intake_id: str) -> KnownPerson:
    intake = intakes.get(conn, intake_id)
    assert intake is not None
    row = applicants.get(conn, intake.applicant_id)
    person = KnownPerson(intake.applicant_id, Applicant.model_validate_json(row.record) if row else None, ())
    for answers in _answers_in_turn(intake, history(conn, intake_id)):
        person = person.also_called(answers.values.get("name"))
    return person


def first_answers(intake: IntakeRow) -> Answers:
    return Answers.model_validate_json(intake.answers)


def answers_after(intake: IntakeRow, messages: Iterable[SentMessage]) -> Answers:
    *_, last = _answers_in_turn(intake, messages)
    return last


def _answers_in_turn(intake: IntakeRow, messages: Iterable[SentMessage]) -> Iterator[Answers]:
    """The rules' reading stands in for that of a message which has yet to end."""
    answers = first_answers(intake)
    yield answers
    for one in messages:
        if one.is_pending:
            answers = answers.after(read_message(one.input["text"], answers, one.input["currency"]))
        elif one.outcome:
            answers = answers.after(MessageReading.model_validate(one.outcome["reading"]))
        yield answers
