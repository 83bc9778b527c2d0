"""The supervisor's team for a question. Any specialist may go next, so a model has a real choice."""

import json

from loandesk.agents.attempts import Outputs, Task, attempt_until_passed
from loandesk.agents.questions import responder, specialist
from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.reading import SPECIALISTS, read_question
from loandesk.agents.questions.tool_runner import SpecialistOutput
from loandesk.agents.run import Run
from loandesk.agents.supervisor import FINISH, Team, supervise
from loandesk.agents.view import delimited
from loandesk.domain.conversations.questions import QuestionOutcome

_BY_NAME = {each.name: each for each in SPECIALISTS}


def answer(run: Run, case: ReviewedCase, question: str) -> QuestionOutcome:
    reading = read_question(question, case)

    def still_needed(outputs: Outputs[SpecialistOutput]) -> list[str]:
        return [name for name in reading.specialists if name not in outputs]

    def legal_moves(outputs: Outputs[SpecialistOutput]) -> list[str]:
        # To finish before any work would leave a question that can be answered with no answer.
        finish = [FINISH] if outputs or not reading.specialists else []
        return list(dict.fromkeys([*still_needed(outputs), *finish, *_BY_NAME]))

    def offered_moves(outputs: Outputs[SpecialistOutput]) -> list[str]:
        # Offered the specialist that has just answered, a small model picks it again and again.
        untried = [move for move in legal_moves(outputs) if move not in outputs]
        return legal_moves(outputs) if untried == [FINISH] else untried

    def briefing(outputs: Outputs[SpecialistOutput]) -> str:
        done = "\n".join(f"{name}: {output['answer']}" for name, output in outputs.items())
        suggestion = json.dumps({"next": legal_moves(outputs)[0]})
        data = delimited(question=reading.question, done=done or "nothing yet")
        return f"{data}\nUnless the question needs something else, reply {suggestion}"

    def task_for(name: str, outputs: Outputs[SpecialistOutput]) -> Task[SpecialistOutput]:
        if name in outputs:
            return _repeat(run, name, outputs[name])
        server_ignores_tools = any(o.get("called_tools_by") == "structured_output" for o in outputs.values())
        return specialist.task(run, _BY_NAME[name], case, reading, offer_tools=not server_ignores_tools)

    prompt = run.prompts["question_supervisor"]
    outputs = supervise(run, Team(tuple(_BY_NAME), prompt, legal_moves, briefing, task_for, offered_moves))
    written = attempt_until_passed(run, responder.task(run, case, reading, outputs))
    return {"answer": written["answer"], "workers": list(outputs)}


def _repeat(run: Run, name: str, earlier: SpecialistOutput) -> Task[SpecialistOutput]:
    """The same question would get the same answer, so it isn't bought again.

    A supervisor that loops thus meets the recursion limit before the job's cap on calls.
    """
    again: SpecialistOutput = {**earlier, "repeated": True}
    return Task(name, run.prompts[name], lambda: again, lambda _: again)
