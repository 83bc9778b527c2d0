"""A specialist's tools as one attempt uses them, and what they have found so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NotRequired

from loandesk.agents.attempts import AgentOutput, tool_call
from loandesk.agents.questions.arguments import checked_arguments
from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.reading import QuestionReading
from loandesk.agents.questions.tools import Finding, Refusal, Specialist, Tool, ToolCall
from loandesk.agents.questions.wording import listed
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

    def run_for_rules(self, call: ToolCall) -> None:
        """To run without a part of what the question supposes would answer another question."""
        if unread := self._labels(self._unread(self.specialist.tool(call.tool), call)):
            text = (
                f"I did not understand what the question supposes about the {unread}, so I did not work "
                "that out. I can change a fact that is a number, when the question names it and gives its "
                'new value, as in "What if the score were 760?"'
            )
            self._keep(call, Finding(text=text))
        else:
            self._run(call)

    def _run(self, call: ToolCall) -> str:
        tool = self.specialist.tool(call.tool)
        try:
            found = tool.run(self.case, call.arguments)
        except Refusal as refusal:  # the question asks for the impossible, and saying so answers it
            return self._keep(call, Finding(text=str(refusal)))
        # Another specialist answers for a fact that could be changed and has no bearing on this tool.
        others = set(self.case.changeable_own_facts) - set(tool.parameters(self.case))
        if unread := self._labels([name for name in self._unread(tool, call) if name not in others]):
            caveat = f"This leaves the {unread} as reviewed."
            found = found.model_copy(
                update={"text": f"{found.text} {caveat}", "caveats": (*(found.caveats or ()), caveat)}
            )
        return self._keep(call, found)

    def _unread(self, tool: Tool, call: ToolCall) -> list[str]:
        return [name for name in self.reading.unread if name not in call.arguments] if tool.facts else []

    def _labels(self, names: list[str]) -> str:
        return listed([self.case.judged.trace.label(name) for name in names])

    def _keep(self, call: ToolCall, found: Finding) -> str:
        # A tool scrubs what it quotes of people. The review's own prose may still quote a hidden rule.
        found = found.model_copy(update={"text": self.case.judged.view.censored(found.text)})
        if call not in self.calls:
            self.calls.append(call)
            self.findings.append(found)
        arguments = {
            name: to_number(value) if isinstance(value, Decimal) else value
            for name, value in call.arguments.items()
        }
        self.log.append(tool_call(call.tool, found.text) | {"arguments": arguments})
        return found.text

    def run_for_model(self, name: str, given: object) -> str:
        try:
            tool = self.specialist.tool(name)
            if not isinstance(given, Mapping):
                raise Refusal("The arguments must be a JSON object.")
            return self._run(ToolCall(name, checked_arguments(tool, given, self.reading, self.case)))
        except Refusal as refusal:
            self.refusal = str(refusal)
            self.log.append(tool_call(name[:100], {"refused": self.refusal}))
            return f"Refused: {refusal}"

    def handed_back(self, answer: str | None = None) -> SpecialistOutput:
        return {
            "answer": answer or "\n".join(dict.fromkeys(finding.text for finding in self.findings)),
            "findings": [each.model_dump(mode="json", exclude_none=True) for each in self.findings],
        }
