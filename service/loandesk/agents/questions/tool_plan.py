"""Tool calls by structured output, for servers that have no tools."""

from collections.abc import Iterable

from loandesk.agents.attempts import Attempt
from loandesk.agents.questions.reading import SPECIALISTS
from loandesk.agents.questions.tool_runner import ToolRunner
from loandesk.domain.values import Json, to_number
from loandesk.llm.exchange import Request
from loandesk.llm.structured import find_object, one_of
from loandesk.reading.questions.figures import figures_in
from loandesk.reading.questions.mentions import choices_in

_MOST_FIGURES = 20
_CALLS_WHEN_RULES_SEE_NONE = 2


def plan_request(attempt: Attempt, runner: ToolRunner, data: str) -> Request:
    """The schema offers only the question's own figures, as they are written. Code converts them."""
    needed = {each.fact for each in runner.reading.figures_for(runner.specialist)}
    takers = [tool for tool in runner.specialist.tools if needed & set(tool.parameters(runner.case))]
    tools = takers or runner.specialist.tools  # a small model would hand a score to the list of rules
    facts = dict.fromkeys(name for tool in tools for name in tool.parameters(runner.case))
    figures = _figures_on_offer(runner) + _words_on_offer(runner, facts)
    call, shape = {"tool": one_of(*(tool.name for tool in tools))}, '{"tool": "..."}'
    menu = [f"- {tool.name}: {tool.description}" for tool in tools]
    if facts and figures:
        argument = _object({"value": one_of(*figures), "fact": one_of(*facts)})
        call["arguments"] = {"type": "array", "items": argument, "maxItems": len(figures)}
        shape = (
            '{"tool": "...", "arguments": [{"value": "a figure from the question", "fact": "what it is"}]}'
        )
        menu.append(f"Facts: {', '.join(facts)}.")
    # Given room, a small model adds calls that nobody asked for.
    most = len(runner.reading.calls_of(runner.specialist)) or _CALLS_WHEN_RULES_SEE_NONE
    calls = {"type": "array", "items": _object(call), "minItems": 1, "maxItems": most}
    asked = "\n".join(["Tools:", *menu, f'Reply with one JSON object: {{"calls": [{shape}]}}', data])
    return Request(
        attempt.prompt, (attempt.opening(asked),), {"title": "ToolPlan"} | _object({"calls": calls})
    )


def _figures_on_offer(runner: ToolRunner) -> list[str]:
    """Not those meant for another specialist: a small model finds a use for all that it is offered."""
    reading = runner.reading
    own = reading.figures_for(runner.specialist)
    others = {each.figure.text for specialist in SPECIALISTS for each in reading.figures_for(specialist)}
    relative = [each for each in reading.what_ifs if each.is_relative]
    left_out = (others - {each.figure.text for each in own}) | {each.figure.text for each in relative}
    written = [figure.text for figure in figures_in(reading.question) if figure.text.lower() not in left_out]
    return list(dict.fromkeys([str(to_number(each.value)) for each in relative] + written))[:_MOST_FIGURES]


def _words_on_offer(runner: ToolRunner, facts: Iterable[str]) -> list[str]:
    """The choices that the question holds, and the answers to a yes-or-no fact that it names."""
    words: list[str] = []
    for name in facts:
        declared = runner.case.loan_policy.declaration_of(name)
        is_asked = declared.unit == "yes_no" and name in runner.reading.unread
        words += ["yes", "no"] if is_asked else choices_in(declared, runner.reading.question)
    return list(dict.fromkeys(words))[:_MOST_FIGURES]


def calls_in(text: str) -> list[tuple[str, object]]:
    """Each tool's name and arguments, unchecked. Empty if the text is no plan."""
    calls = (find_object(text) or {}).get("calls")
    if not isinstance(calls, list):
        return []
    return [(str(call.get("tool")), _arguments(call)) for call in calls if isinstance(call, dict)]


def _arguments(call: Json) -> object:
    given = call.get("arguments") or {}
    if isinstance(given, list) and all(isinstance(each, dict) for each in given):
        return {str(each.get("fact")): each.get("value") for each in given}
    return given


def _object(fields: Json) -> Json:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
