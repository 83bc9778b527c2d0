"""A specialist's tools as one attempt uses them, and what they have found so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NotRequired

from loandesk.agents.attempts import AgentOutput, tool_call
from loandesk.agents.questions.arguments import checked_arguments
from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.reading import QuestionReading
from loandesk.agents.questions.tools import Finding, Refusal, Specialist, ToolCall
from loandesk.domain.values import Json, to_number


class SpecialistOutput(AgentOutput):
    answer: str  # all that other agents' models are shown
    findings: list[Json]  # code checks the final answer against these
    called_tools_by: NotRequired[Literal["tool_calls", "structured_output"]]
    repeated: NotRequired[bool]


@dataclass
class ToolRunner:
    specialist: Specialist
    case: ReviewedCase
    reading: QuestionReading
    log: list[Json]  # the step's tool calls
    findings: list[Finding] = field(default_factory=list)
    calls: list[ToolCall] = field(default_factory=list)
    refusal: str | None = None  # of the latest call that the model got wrong

    def run(self, call: ToolCall) -> str:
        try:
            finding = self.specialist.tool(call.tool).run(self.case, call.arguments)
        except Refusal as refusal:  # the question asks for the impossible, and saying so answers it
            finding = Finding(text=str(refusal))
        finding = finding.model_copy(update={"text": self.case.scrubbed(finding.text)})
        if call not in self.calls:
            self.calls.append(call)
            self.findings.append(finding)
        arguments = {name: to_number(value) for name, value in call.arguments.items()}
        self.log.append(tool_call(call.tool, finding.text, **arguments))
        return finding.text

    def run_for_model(self, name: str, given: object) -> str:
        try:
            tool = self.specialist.tool(name)
            if not isinstance(given, Mapping):
                raise Refusal("The arguments must be a JSON object.")
            return self.run(ToolCall(name, checked_arguments(tool, given, self.reading, self.case)))
        except Refusal as refusal:
            self.refusal = str(refusal)
            self.log.append(tool_call(name[:100], {"refused": self.refusal}))
            return f"Refused: {refusal}"

    def handed_back(self, answer: str | None = None) -> SpecialistOutput:
        return {
            "answer": answer or "\n".join(dict.fromkeys(finding.text for finding in self.findings)),
            "findings": [each.model_dump(mode="json", exclude_none=True) for each in self.findings],
        }
