"""Writes the answer from what the specialists handed back."""

from loandesk.agents.attempts import AgentOutput, Attempt, Outputs, Task
from loandesk.agents.quality import ModelAnswer, Prose
from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.consistency import check_answer
from loandesk.agents.questions.reading import SPECIALISTS, QuestionReading
from loandesk.agents.questions.tool_runner import SpecialistOutput
from loandesk.agents.questions.tools import Finding
from loandesk.agents.questions.wording import listed
from loandesk.agents.run import Run
from loandesk.agents.view import delimited

NAME = "responder"
WHAT_I_CAN_ANSWER = (
    "I can't answer that from this review. I can work out the payment, the ratios and what the applicant can "
    "afford; run the policy with other figures; and tell you the result and its reasons, what is missing, "
    "the panel's opinions, the notes and the decision. Name each figure, as in \"What is the payment at 9% "
    'over 20 years?" or "Would they reach the best tier with a score of 760?"'
)
_WITHHELD = {
    "[age]": "Age plays no part in the policy.",
    "[number]": "I left out a long number that could identify someone. Write a large amount with commas.",
}
_AGE_COUNTS = "This policy has rules on age, but I can neither tell nor change an age."
_MOST_UNUSED_SHOWN = 5


class CaseAnswer(ModelAnswer):
    answer: Prose


class ResponderOutput(AgentOutput):
    answer: str


def task(
    run: Run, case: ReviewedCase, reading: QuestionReading, outputs: Outputs[SpecialistOutput]
) -> Task[ResponderOutput]:
    answers = {name: output["answer"] for name, output in outputs.items()}

    findings = [Finding.model_validate(each) for output in outputs.values() for each in output["findings"]]

    def written(*parts: str) -> ResponderOutput:
        caveats = dict.fromkeys(caveat for each in findings for caveat in each.caveats or ())
        unsaid = " ".join(caveat for caveat in caveats if not any(caveat in part for part in parts))
        return {"answer": "\n\n".join(filter(None, [*parts, unsaid, _about_unused(case, reading, outputs)]))}

    def by_rules() -> ResponderOutput:
        return written(*(dict.fromkeys(answers.values()) or [WHAT_I_CAN_ANSWER]))

    def by_model(attempt: Attempt) -> ResponderOutput:
        if not answers:  # with nothing found, a model could only make something up
            return {**by_rules(), "source": "rules"}
        data = delimited(findings="\n".join(answers.values()), question=reading.question)
        answer = attempt.ask(data, CaseAnswer, live=["answer"]).answer
        check_answer(answer, findings, reading.question, case)
        return written(answer)

    return Task(NAME, run.prompts[NAME], by_rules, by_model)


def _about_unused(case: ReviewedCase, reading: QuestionReading, outputs: Outputs[SpecialistOutput]) -> str:
    """Silence would pass for an answer that took these in."""
    withheld = _WITHHELD | ({"[age]": _AGE_COUNTS} if "age" in case.loan_policy.used else {})
    lines = [text for mark, text in withheld.items() if mark in reading.unused]
    skipped = (
        specialist
        for specialist in SPECIALISTS
        if specialist.name not in outputs and reading.figures_for(specialist)
    )
    if names := [specialist.name.replace("_", " ") for specialist in skipped]:
        lines.append(f"The {listed(names)} did not run, so part of the question may be unanswered.")
    if any(output["source"] == "model" for output in outputs.values()):
        return " ".join(lines)  # a model may have placed the other figures
    if figures := [f'"{text}"' for text in reading.unused if text not in _WITHHELD][:_MOST_UNUSED_SHOWN]:
        lines.append(
            f"This leaves out {listed(figures)}. To have a figure used, name the fact and its new value, "
            'as in "What if the amount were ...?"'
        )
    return " ".join(lines)
