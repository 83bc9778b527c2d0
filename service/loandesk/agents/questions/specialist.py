"""A specialist's task: a model calls its tools in a short loop, or rules call them."""

import json

from loandesk.agents.attempts import Attempt, Fault, Task
from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.consistency import check_answer
from loandesk.agents.questions.reading import MAX_CALLS, QuestionReading
from loandesk.agents.questions.tool_plan import calls_in, plan_request
from loandesk.agents.questions.tool_runner import SpecialistOutput, ToolRunner
from loandesk.agents.questions.tools import Specialist, ToolCall, numbers_in
from loandesk.agents.run import Run
from loandesk.agents.view import delimited
from loandesk.domain.values import Json, to_number
from loandesk.llm.exchange import ModelUnavailable, Reply, Request
from loandesk.llm.structured import find_object, without_reasoning

MAX_ROUNDS = 3  # model calls in one attempt
MAX_ANSWER_CHARACTERS = 4000


def task(
    run: Run, specialist: Specialist, case: ReviewedCase, reading: QuestionReading, offer_tools: bool
) -> Task[SpecialistOutput]:
    rules = ToolRunner(specialist, case, reading, [])
    for call in reading.calls_of(specialist) or [ToolCall(specialist.tools[0].name, {})]:
        rules.run_for_rules(call)

    def by_model(attempt: Attempt) -> SpecialistOutput:
        attempt.tool_calls.clear()  # the step shows the rules' calls only if rules answer
        try:
            return _converse(attempt, ToolRunner(specialist, case, reading, attempt.tool_calls), offer_tools)
        except ModelUnavailable:
            attempt.tool_calls.extend(rules.log)
            raise

    return Task(specialist.name, run.prompts[specialist.name], rules.handed_back, by_model, rules.log)


def _converse(attempt: Attempt, runner: ToolRunner, offer_tools: bool) -> SpecialistOutput:
    """What a reply holds decides the next move, never what was asked for.

    A resumed job is given its stored replies in order, by a process that may know less about the server.
    """
    data = _briefing(runner.reading)
    messages, was_silent = [attempt.opening(data)], False
    for _ in range(MAX_ROUNDS):
        reply = _ask(attempt, runner, data, messages if offer_tools and not was_silent else None)
        if reply.tool_requests:
            messages += _run_requests(runner, reply)
        elif planned := calls_in(reply.text):
            for name, arguments in planned[:MAX_CALLS]:
                runner.run_for_model(name, arguments)
            _check_calls(runner)
            # The tools answer in sentences, so a second call to reword them would buy nothing.
            return {**runner.handed_back(), "called_tools_by": "structured_output"}
        elif runner.findings:
            _check_calls(runner)
            return {**runner.handed_back(_final_answer(runner, reply)), "called_tools_by": "tool_calls"}
        elif was_silent or runner.refusal:
            raise Fault(runner.refusal or "It called no tool.")
        else:
            was_silent = True  # some servers take tools and never call one
    raise Fault(runner.refusal or "It kept calling tools. Call them all at once, then answer.")


def _briefing(reading: QuestionReading) -> str:
    worked_out = [f"{each.fact}: {to_number(each.value)}" for each in reading.what_ifs if each.is_relative]
    return delimited(question=reading.question, worked_out="\n".join(worked_out))


def _ask(attempt: Attempt, runner: ToolRunner, data: str, messages: list[Json] | None) -> Reply:
    if messages and attempt.run.supports_tools:
        tools = tuple(tool.definition(runner.case) for tool in runner.specialist.tools)
        try:
            return attempt.send(Request(attempt.prompt, tuple(messages), tools=tools))
        except ModelUnavailable as error:
            if error.reason != "tools_unsupported":
                raise
    return attempt.send(plan_request(attempt, runner, data))


def _run_requests(runner: ToolRunner, reply: Reply) -> list[Json]:
    """The messages that carry the calls and their results back to the model."""
    results = []
    for number, request in enumerate(reply.tool_requests[:MAX_CALLS]):
        arguments = find_object(request.arguments or "{}")
        tidied = {
            "id": request.id or f"call_{len(runner.log)}_{number}",
            "arguments": json.dumps(arguments or {}),
        }
        result = runner.run_for_model(request.name, arguments)
        results.append((request.model_copy(update=tidied), delimited(result=result)))
    return reply.with_results(results)


def _check_calls(runner: ToolRunner) -> None:
    """The payment at the case's own rate is a true finding, but no answer to a question about 9%."""
    if not runner.findings:
        raise Fault(runner.refusal or "It called no tool.")
    used = {value for call in runner.calls for value in numbers_in(call.arguments).values()}
    needed = runner.reading.figures_for(runner.specialist)
    if left_out := [f"{each.fact} {to_number(each.value)}" for each in needed if each.value not in used]:
        raise Fault(f"No tool was given these figures of the question: {', '.join(left_out)}.")


def _final_answer(runner: ToolRunner, reply: Reply) -> str:
    answer = without_reasoning(reply.text)
    if not any(map(str.isalpha, answer)) or len(answer) > MAX_ANSWER_CHARACTERS:
        raise Fault("Its answer was empty or too long.")
    check_answer(answer, runner.findings, runner.reading.question, runner.case)
    return answer
