"""Setting an intake's answers directly, without a message."""

from loandesk.domain.access.roles import Caller
from loandesk.domain.conversations.intake.readings import Edit
from loandesk.domain.conversations.intakes import MAX_EDITS, Intake, IntakeEdit
from loandesk.domain.errors import Conflict
from loandesk.domain.values import now
from loandesk.jobs.intake_history import EDITS, history
from loandesk.services import Services
from loandesk.store import intakes
from loandesk.usecases.intakes import check_version, currency_of, get_intake, require_open


def edit_intake(
    services: Services, caller: Caller, intake_id: str, new: IntakeEdit, seen: list[str] | None = None
) -> Intake:
    # Slow to load, and only an intake needs them.
    from loandesk.reading.intake_chat.edits import read_edit
    from loandesk.reading.intake_chat.statements import Setting

    with services.db.write() as conn:
        intake = require_open(conn, caller, intake_id)
        past = history(conn, intake)
        answers = past.settled
        check_version(answers, seen)
        reading = read_edit(new.fields, Setting(answers, currency_of(services, conn, intake), now().date()))
        if answers.after(reading) != answers:  # so a repeated request adds nothing
            if len(past.edits) >= MAX_EDITS:
                raise Conflict("too_many_edits", f"An intake takes at most {MAX_EDITS} direct changes.")
            by = None if caller.role == "applicant" else caller.name
            edit = Edit(after_turn=len(past.messages), by=by, at=now(), reading=reading)
            intakes.change(conn, intake_id, edits=EDITS.dump_json([*past.edits, edit]).decode())
    return get_intake(services, caller, intake_id)
