"""Tool calls by structured output, for servers that have no tools."""

from loandesk.agents.attempts import Turn
from loandesk.agents.questions.figures import figures_in
from loandesk.agents.questions.reading import WORKERS
from loandesk.agents.questions.tool_runner import Bench
from loandesk.domain.values import Json, to_number
from loandesk.llm.exchange import Request
from loandesk.llm.structured import find_object, one_of

_MOST_FIGURES = 20
_CALLS_WHEN_RULES_SEE_NONE = 2


def plan_request(turn: Turn, bench: Bench, data: str) -> Request:
    """The schema offers only the question's own figures, as they are written. Code converts them."""
    needed = {each.fact for each in bench.reading.figures_for(bench.worker)}
    takers = [tool for tool in bench.worker.tools if needed & set(tool.parameters(bench.case))]
    tools = takers or bench.worker.tools  # a small model would hand a score to the list of rules
    facts = dict.fromkeys(name for tool in tools for name in tool.parameters(bench.case))
    figures = _figures_on_offer(bench)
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
    most = len(bench.reading.calls_of(bench.worker)) or _CALLS_WHEN_RULES_SEE_NONE
    calls = {"type": "array", "items": _object(call), "minItems": 1, "maxItems": most}
    asked = "\n".join(["Tools:", *menu, f'Reply with one JSON object: {{"calls": [{shape}]}}', data])
    return Request(turn.prompt, (turn.opening(asked),), {"title": "ToolPlan"} | _object({"calls": calls}))


def _figures_on_offer(bench: Bench) -> list[str]:
    """Not those in another worker's part of the question: a small model finds a use for all it is offered."""
    reading = bench.reading
    own = reading.figures_for(bench.worker)
    others = {each.figure.text for worker in WORKERS for each in reading.figures_for(worker)}
    relative = [each for each in reading.suppositions if each.is_relative]
    left_out = (others - {each.figure.text for each in own}) | {each.figure.text for each in relative}
    written = [figure.text for figure in figures_in(reading.question) if figure.text.lower() not in left_out]
    return list(dict.fromkeys([str(to_number(each.value)) for each in relative] + written))[:_MOST_FIGURES]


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
