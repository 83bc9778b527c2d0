"""Passes a draft or rewrites it. Code and the model must both pass what a model wrote."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, NotRequired

from loandesk.agents.attempts import AgentOutput, Attempt, Task, attempt_until_passed, tool_call
from loandesk.agents.quality import ModelAnswer
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.values import Json
from loandesk.llm.structured import one_of, schema_of, with_field
from loandesk.reading.coach.figures import invented_figures
from loandesk.reading.coach.material import Passage, as_text
from loandesk.reading.coach.question import Question
from loandesk.reading.coach.vetoes import Veto, vetoes

NAME = "compliance_officer"
_MAX_FAULTS_SHOWN = 4
_REASONS = ("none", "a brand", "an order", "a promise", "a hint", "a personal question", "another fault")

DraftKind = Literal["draft", "rewrite", "quotation"]


class ComplianceVerdict(ModelAnswer):
    verdict: Literal["pass", "fail"]  # first: asked for a reason before it, a small model always finds one
    reason: str = ""
    rewrite: str | None = None


class Draft(NamedTuple):
    text: str
    by_model: bool
    kind: DraftKind = "draft"


def cleared(
    run: Run, question: Question, cited: Sequence[Passage], draft: Draft, quotation: str
) -> Draft | None:
    """The first that may go out of the draft, its rewrite, and the material in its own words."""

    def check(candidate: Draft, visit: int) -> "ComplianceOutput":
        return attempt_until_passed(run, task(run, question, cited, candidate), visit)

    first = check(draft, 1)
    if first["passed"]:
        return draft
    if first["rewrite"]:
        rewrite = Draft(first["rewrite"], by_model=True, kind="rewrite")
        if check(rewrite, 2)["passed"]:
            return rewrite
    quoted = Draft(quotation, by_model=False, kind="quotation")
    return quoted if draft.by_model and check(quoted, 3)["passed"] else None


class ComplianceOutput(AgentOutput):
    checked: DraftKind
    vetoes: list[Json]
    passed: bool
    rewrite: str | None
    verdict: NotRequired[Literal["pass", "fail"]]  # the model's own, with its reason
    reason: NotRequired[str]


def task(run: Run, question: Question, cited: Sequence[Passage], draft: Draft) -> Task[ComplianceOutput]:
    found = _code_vetoes(draft, question, cited)
    listed = [veto.model_dump() for veto in found]

    def by_rules() -> ComplianceOutput:
        # Code alone can't clear a model's words, so an officer who can't be reached passes none.
        return {
            "checked": draft.kind,
            "vetoes": listed,
            "passed": not found and not draft.by_model,
            "rewrite": None,
        }

    def by_model(attempt: Attempt) -> ComplianceOutput:
        if not draft.by_model or (draft.kind == "rewrite" and found):
            return {**by_rules(), "source": "rules"}
        # The question is left out: it is the one text that an applicant could address to the officer.
        data = delimited(
            material=None if draft.kind == "rewrite" else as_text(cited),
            draft=draft.text,
            faults="\n".join(veto.text for veto in found[:_MAX_FAULTS_SHOWN]),
        )
        said = attempt.ask(data, ComplianceVerdict, schema=_schema(draft, vetoed=bool(found)))
        passed = said.verdict == "pass" and not found
        rewrite = "" if passed or draft.kind == "rewrite" else (said.rewrite or "").strip()
        return {
            **by_rules(),
            "verdict": said.verdict,
            "reason": said.reason,
            "passed": passed,
            "rewrite": rewrite or None,
        }

    return Task(NAME, run.prompts[NAME], by_rules, by_model, [tool_call("check_wording", listed)])


def _code_vetoes(draft: Draft, question: Question, cited: Sequence[Passage]) -> list[Veto]:
    if not draft.by_model:
        return vetoes(draft.text, cited)  # it takes no word or figure from the question
    found = vetoes(draft.text, cited, question.text)
    if invented := invented_figures(draft.text, f"{as_text(cited)}\n{question.text}"):
        listed = ", ".join(list(dict.fromkeys(invented))[:_MAX_FAULTS_SHOWN])
        found.append(Veto(code="invented_figure", text=f"It used figures that were not given: {listed}"))
    return found


def _schema(draft: Draft, vetoed: bool) -> Json:
    # Offered null, a small model fails a draft and writes nothing in its place.
    rewrite = {"type": "null" if draft.kind == "rewrite" else "string"}
    schema = with_field(schema_of(ComplianceVerdict), "rewrite", rewrite)
    schema = with_field(schema, "reason", one_of(*_REASONS))
    return with_field(schema, "verdict", one_of("fail")) if vetoed else schema
