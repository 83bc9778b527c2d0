"""Reads one message of an intake, in the light of those before it."""

from loandesk.agents.intake_chat.graph import take_turn
from loandesk.domain.conversations.intakes import MessageInput, MessageOutcome
from loandesk.jobs.intake_history import answers_after, history, known_person
from loandesk.jobs.job_run import JobRun
from loandesk.reading.intake_chat.answers import Answers
from loandesk.store import intakes


def work(run: JobRun[MessageInput]) -> MessageOutcome:
    intake_id = str(run.job.parent_id)

    def answers_so_far() -> Answers:
        with run.services.db.read() as conn:
            intake, said = intakes.get(conn, intake_id), history(conn, intake_id)
        assert intake is not None
        return answers_after(intake, (one for one in said if one.input["turn"] < run.input["turn"]))

    with run.services.db.read() as conn:
        person = known_person(conn, intake_id)
    return take_turn(run, run.input["text"], answers_so_far, run.input["currency"], person)
