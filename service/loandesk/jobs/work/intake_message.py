"""Reads one message of an intake, in the light of those before it."""

from loandesk.agents.intake_chat.graph import take_turn
from loandesk.domain.values import Json
from loandesk.jobs.job_run import JobRun
from loandesk.reading.intake_chat.answers import Answers
from loandesk.store import intakes
from loandesk.usecases.intake_history import answers_after, history


def work(run: JobRun) -> Json:
    def answers_so_far() -> Answers:
        with run.services.db.read() as conn:
            intake, said = intakes.get(conn, run.job.parent_id), history(conn, run.job.parent_id)
        assert intake is not None
        return answers_after(intake, (one for one in said if one.given["turn"] < run.given["turn"]))

    return take_turn(run, run.given["text"], answers_so_far, run.given["currency"])
