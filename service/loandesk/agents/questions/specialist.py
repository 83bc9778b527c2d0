"""A worker's task: a model calls its tools in a short loop, or rules call them."""

import json

from loandesk.agents.attempts import Fault, Task, Turn
from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.consistency import check_answer
from loandesk.agents.questions.reading import MAX_CALLS, Reading
from loandesk.agents.questions.tool_plan import calls_in, plan_request
from loandesk.agents.questions.tool_runner import Bench
from loandesk.agents.questions.tools import Call, Worker
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.values import Json, to_number
from loandesk.llm.exchange import ModelUnavailable, Reply, Request
from loandesk.llm.structured import find_object, without_reasoning

MAX_ROUNDS = 3  # model calls in one attempt
MAX_ANSWER_CHARACTERS = 4000


def task(run: Run, worker: Worker, case: ReviewedCase, reading: Reading, offer_tools: bool) -> Task:
    rules = Bench(worker, case, reading, [])
    for call in reading.calls_of(worker) or [Call(worker.tools[0].name, {})]:
        rules.run(call)

    def by_model(turn: Turn) -> Json:
        turn.tool_calls.clear()  # the step shows the rules' calls only if rules answer
        try:
            return _converse(turn, Bench(worker, case, reading, turn.tool_calls), offer_tools)
        except ModelUnavailable:
            turn.tool_calls.extend(rules.log)
            raise

    return Task(worker.name, run.prompts[worker.name], rules.handed_back, by_model, rules.log)


def _converse(turn: Turn, bench: Bench, offer_tools: bool) -> Json:
    """What a reply holds decides the next move, never what was asked for.

    A resumed job is given its stored replies in order, by a process that may know less about the server.
    """
    data = _briefing(bench.reading)
    messages, was_silent = [turn.opening(data)], False
    for _ in range(MAX_ROUNDS):
        reply = _ask(turn, bench, data, messages if offer_tools and not was_silent else None)
        if reply.tool_requests:
            messages += _run_requests(bench, reply)
        elif planned := calls_in(reply.text):
            for name, arguments in planned[:MAX_CALLS]:
                bench.run_for_model(name, arguments)
            _check_calls(bench)
            # The tools answer in sentences, so a second call to reword them would buy nothing.
            return bench.handed_back() | {"called_tools_by": "structured_output"}
        elif bench.findings:
            _check_calls(bench)
            return bench.handed_back(_final_answer(bench, reply)) | {"called_tools_by": "tool_calls"}
        elif was_silent or bench.refusal:
            raise Fault(bench.refusal or "It called no tool.")
        else:
            was_silent = True  # some servers take tools and never call one
    raise Fault(bench.refusal or "It kept calling tools. Call them all at once, then answer.")


def _briefing(reading: Reading) -> str:
    worked_out = [
        f"{each.fact}: {to_number(each.value)}" for each in reading.suppositions if each.is_relative
    ]
    return delimited(question=reading.question, worked_out="\n".join(worked_out))


def _ask(turn: Turn, bench: Bench, data: str, messages: list[Json] | None) -> Reply:
    if messages and turn.run.supports_tools:
        tools = tuple(tool.definition(bench.case) for tool in bench.worker.tools)
        try:
            return turn.send(Request(turn.prompt, tuple(messages), tools=tools))
        except ModelUnavailable as error:
            if error.reason != "tools_unsupported":
                raise
    return turn.send(plan_request(turn, bench, data))


def _run_requests(bench: Bench, reply: Reply) -> list[Json]:
    """The messages that carry the calls and their results back to the model."""
    calls, results = [], []
    for number, request in enumerate(reply.tool_requests[:MAX_CALLS]):
        call_id = request.id or f"call_{len(bench.log)}_{number}"
        arguments = find_object(request.arguments or "{}")
        function = {"name": request.name, "arguments": json.dumps(arguments or {})}
        calls.append({"id": call_id, "type": "function", "function": function})
        result = bench.run_for_model(request.name, arguments)
        results.append({"role": "tool", "tool_call_id": call_id, "content": delimited(result=result)})
    return [{"role": "assistant", "content": reply.text or None, "tool_calls": calls}, *results]


def _check_calls(bench: Bench) -> None:
    """The payment at the case's own rate is a true finding, but no answer to a question about 9%."""
    if not bench.findings:
        raise Fault(bench.refusal or "It called no tool.")
    used = {value for call in bench.calls for value in call.arguments.values()}
    needed = bench.reading.figures_for(bench.worker)
    if left_out := [f"{each.fact} {to_number(each.value)}" for each in needed if each.value not in used]:
        raise Fault(f"No tool was given these figures of the question: {', '.join(left_out)}.")


def _final_answer(bench: Bench, reply: Reply) -> str:
    answer = without_reasoning(reply.text)
    if not any(map(str.isalpha, answer)) or len(answer) > MAX_ANSWER_CHARACTERS:
        raise Fault("Its answer was empty or too long.")
    check_answer(answer, bench.findings, bench.reading.question, bench.case)
    return answer
