"""Every third line of the conversations' blind sets, by the model that LOANDESK_MODEL names.

python -m tests.benchmarks.real_conversations [intake] [questions] [coach]

It starts at the third line, because the prompts were revised on the other two in each three.
It prints each answer, since a person must tell a confident mistake from a plain "I can't".
"""

import json
import sys

from loandesk.agents.attempts import attempt_until_passed
from loandesk.agents.coach import educator
from loandesk.agents.coach.library import library_for
from loandesk.agents.intake_chat.graph import Turn, take_turn
from loandesk.agents.intake_chat.known_person import KnownPerson
from loandesk.agents.questions import graph as questions
from loandesk.cli.throwaway import throwaway_services
from loandesk.domain.conversations.intake.readings import MessageReading
from loandesk.reading.coach.question import Question
from loandesk.usecases.scoring.running import answer_each
from tests.support import blind_sets


def _intake(run, row):
    setting = blind_sets.setting_of(row)
    person = KnownPerson("applicant-1", None, blind_sets.names_in(setting))
    outcome = take_turn(Turn(run, row["text"], [], lambda: setting, person))
    changed = blind_sets.changes(setting, MessageReading.model_validate(outcome["reading"]))
    return changed == blind_sets.keyed(row["expected"]), outcome["answer"]


def _question(run, row):
    answer = questions.answer(run, blind_sets.asked_about(), row["text"])["answer"]
    return blind_sets.answers_rightly(row, answer), answer


def _coach(run, row):
    """Only the choice of article, which settles what the answer is about."""
    task = educator.task(run, library_for(None), Question(row["text"], "debt"))
    cited = [passage["id"] for passage in attempt_until_passed(run, task)["cited"]]
    return cited[0] in row["articles"] if cited else not row["articles"], cited


SETS = {
    "intake": (blind_sets.MESSAGES, _intake),
    "questions": (blind_sets.CASE_QUESTIONS, _question),
    "coach": (blind_sets.COACH_QUESTIONS, _coach),
}


def main(names):
    with throwaway_services() as services:
        for name in names or SETS:
            rows, work = SETS[name]
            for line, row in list(enumerate(rows, 1))[2::3]:
                found, score = answer_each(services, {line: row}, work, lambda *_: None)
                right, answer = found[line]
                said = {"set": name, "line": line, "right": right, "text": row["text"], "answer": answer}
                print(json.dumps(said | {"fell_back": score.fell_back}, ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
