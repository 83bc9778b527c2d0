"""Reads one message of an intake, in the light of those before it."""

from loandesk.agents.intake_chat.graph import Turn, take_turn
from loandesk.domain.conversations.intakes import MessageInput, MessageOutcome
from loandesk.jobs.intake_history import history_of, known_person
from loandesk.jobs.job_run import JobRun
from loandesk.reading.intake_chat.statements import Setting


def work(run: JobRun[MessageInput]) -> MessageOutcome:
    intake_id, turn = str(run.job.parent_id), run.input["turn"]

    def setting_now() -> Setting:
        with run.services.db.read() as conn:
            past = history_of(conn, intake_id)
        return past.messages[turn - 1].setting(past.before(turn))

    with run.services.db.read() as conn:
        person = known_person(conn, intake_id)
        earlier = history_of(conn, intake_id).may_be_corrected_by(turn)
    return take_turn(Turn(run, run.input["text"], earlier, setting_now, person))
