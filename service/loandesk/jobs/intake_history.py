"""An intake's answers are never stored whole. They are its readings and edits, applied in order.

So two messages that run at once can't overwrite each other, and neither has to wait.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection

from loandesk.agents.intake_chat.known_person import KnownPerson
from loandesk.domain.application.applicant import Applicant
from loandesk.domain.conversations.intake.answers import Answers
from loandesk.domain.conversations.intake.readings import Edit, MessageReading
from loandesk.domain.conversations.intake.topics import field_of
from loandesk.domain.conversations.intakes import MessageInput, MessageOutcome
from loandesk.domain.jobs import ENDED_STATUSES
from loandesk.jobs.kinds import INTAKE_MESSAGE
from loandesk.store import applicants, intakes, jobs, steps
from loandesk.store.intakes import IntakeRow
from loandesk.store.jobs import JobRow

if TYPE_CHECKING:
    from loandesk.reading.intake_chat.statements import Setting

EDITS = TypeAdapter(list[Edit])
_MOST_ABOUT_DEBTS = 4


class SentMessage(NamedTuple):
    job: JobRow
    input: MessageInput
    outcome: MessageOutcome | None  # once it has completed

    @property
    def is_pending(self) -> bool:
        return self.job.status not in ENDED_STATUSES

    def setting(self, answers: Answers) -> "Setting":
        from loandesk.reading.intake_chat.statements import Setting

        return Setting(answers, self.input["currency"], self.job.created_at.date())


class Happening(NamedTuple):
    what: SentMessage | Edit
    reading: MessageReading | None  # None if it changed nothing
    before: Answers
    after: Answers


@dataclass(frozen=True)
class History:
    first: Answers
    messages: list[SentMessage]
    edits: list[Edit]

    @property
    def settled(self) -> Answers:
        """Without the messages that have yet to end."""
        return [self.first, *(one.after for one in self.in_order(with_pending=False))][-1]

    def before(self, turn: int) -> Answers:
        """The rules' reading stands in for that of an earlier message which has yet to end."""
        message = self.messages[turn - 1]
        return next(one.before for one in self.in_order() if one.what is message)

    def may_be_corrected_by(self, turn: int) -> list[str]:
        """The message before, and those that make up the debts, since one of several may be corrected."""
        earlier = self.messages[: turn - 1]
        of_debts = [
            one.input["text"]
            for one in earlier[:-1]
            if one.outcome
            and (reading := MessageReading.model_validate(one.outcome["reading"]))
            and "monthly_debt" in map(field_of, (*reading.values, *reading.added))
        ]
        return [*of_debts[-_MOST_ABOUT_DEBTS:], *(one.input["text"] for one in earlier[-1:])]

    def in_order(self, with_pending: bool = True) -> Iterator[Happening]:
        # Slow to load, and only an intake needs it.
        from loandesk.reading.intake_chat.plain import read_plainly

        def place(one: SentMessage | Edit) -> tuple[int, bool]:
            return (one.after_turn, True) if isinstance(one, Edit) else (one.input["turn"], False)

        answers = self.first
        everything: list[SentMessage | Edit] = [*self.messages, *self.edits]
        for one in sorted(everything, key=place):
            reading = None
            if isinstance(one, Edit):
                reading = one.reading
            elif one.outcome:
                reading = MessageReading.model_validate(one.outcome["reading"])
            elif one.is_pending and with_pending:
                reading = read_plainly(one.input["text"], one.setting(answers))
            before, answers = answers, answers.after(reading) if reading else answers
            yield Happening(one, reading, before, answers)


def history(conn: Connection, intake: IntakeRow) -> History:
    rows = {row.id: row for row in jobs.children(conn, intake.id)}
    messages = [
        SentMessage(
            rows[first.job_id],
            INTAKE_MESSAGE.input_in(first),
            json.loads(rows[first.job_id].outcome or "null"),
        )
        for first in steps.of_jobs(conn, rows, seq=1)
    ]
    messages.sort(key=lambda one: one.input["turn"])
    return History(Answers.opened(intake.answers), messages, EDITS.validate_json(intake.edits or "[]"))


def history_of(conn: Connection, intake_id: str) -> History:
    intake = intakes.get(conn, intake_id)
    assert intake is not None
    return history(conn, intake)


def known_person(conn: Connection, intake_id: str) -> KnownPerson:
    intake = intakes.get(conn, intake_id)
    assert intake is not None
    row, past = applicants.get(conn, intake.applicant_id), history(conn, intake)
    person = KnownPerson(intake.applicant_id, Applicant.model_validate_json(row.record) if row else None, ())
    for answers in (past.first, *(one.after for one in past.in_order())):
        for key, value in answers.values.items():
            person = person.also_called(value) if field_of(key) == "name" else person
    return person
