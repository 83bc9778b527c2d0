"""An intake's answers are never stored whole. They are the readings of its messages, applied in order.

So two messages that run at once can't overwrite each other, and neither has to wait.
"""

import json
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection

from loandesk.domain.jobs import ENDED_STATUSES
from loandesk.domain.values import Json
from loandesk.reading.intake_chat.answers import Answers, Reading
from loandesk.reading.intake_chat.reader import read_message
from loandesk.store import jobs, steps
from loandesk.store.database import AnyRow


class Said(NamedTuple):
    job: AnyRow
    given: Json  # its `turn`, its `text`, and the `currency` of the policy then
    outcome: Json

    @property
    def is_pending(self) -> bool:
        return self.job.status not in ENDED_STATUSES


def history(conn: Connection, intake_id: str) -> list[Said]:
    rows = {row.id: row for row in jobs.children(conn, intake_id)}
    said = [
        Said(
            rows[first.job_id],
            json.loads(first.content)["output"],
            json.loads(rows[first.job_id].outcome or "{}"),
        )
        for first in steps.of_jobs(conn, rows, seq=1)
    ]
    return sorted(said, key=lambda one: one.given["turn"])


def first_answers(intake: AnyRow) -> Answers:
    return Answers.model_validate_json(intake.answers)


def answers_after(intake: AnyRow, messages: Iterable[Said]) -> Answers:
    """The rules' reading stands in for that of a message which has yet to end."""
    answers = first_answers(intake)
    for one in messages:
        if one.is_pending:
            answers = answers.after(read_message(one.given["text"], answers, one.given["currency"]))
        elif "reading" in one.outcome:
            answers = answers.after(Reading.model_validate(one.outcome["reading"]))
    return answers
