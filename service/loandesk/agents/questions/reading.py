"""Reads a question by rules: which tools it calls for, and with which figures."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice, product

from loandesk.agents.questions.calculator import CALCULATOR
from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.case_file import CASE_FILE
from loandesk.agents.questions.policy_analyst import POLICY_ANALYST
from loandesk.agents.questions.tools import Specialist, ToolCall
from loandesk.domain.policy.policy import PRICED_RATE
from loandesk.reading.questions.clauses import asks_again, asks_what_if, clauses_of
from loandesk.reading.questions.figures import with_plain_sums
from loandesk.reading.questions.mentions import choices_in
from loandesk.reading.questions.topics import is_hypothetical, tools_for
from loandesk.reading.questions.what_ifs import ClauseReading, WhatIf, what_ifs_in

SPECIALISTS = (CALCULATOR, POLICY_ANALYST, CASE_FILE)
MAX_CALLS = 6  # of one specialist's tools at a time

_TOOLS = {tool.name: tool for specialist in SPECIALISTS for tool in specialist.tools}
_SPECIALIST_OF = {tool.name: specialist for specialist in SPECIALISTS for tool in specialist.tools}
_LOAN_TERMS = {"requested_amount", "interest_rate", "term_months", "down_payment"}

_Supposed = dict[str, list[Decimal]]  # each fact's values, of which there are several in "9% or 10%"


@dataclass(frozen=True)
class QuestionReading:
    question: str  # scrubbed
    calls: tuple[ToolCall, ...]
    what_ifs: tuple[WhatIf, ...]
    named_with: Mapping[str, Sequence[WhatIf]]  # by tool: those in the very clause that calls for it
    unused: tuple[str, ...]  # what the question supposes and no call takes in
    unread: tuple[str, ...]  # the lender's facts of which it supposes something that rules can't read

    def calls_of(self, specialist: Specialist) -> list[ToolCall]:
        return [call for call in self.calls if _SPECIALIST_OF[call.tool] is specialist]

    def figures_for(self, specialist: Specialist) -> list[WhatIf]:
        """Those that its tools must be given, whoever calls them."""
        return list(
            dict.fromkeys(each for tool in specialist.tools for each in self.named_with.get(tool.name, ()))
        )

    @property
    def specialists(self) -> list[str]:
        """Those that the wording calls for, in the order in which it does."""
        return list(dict.fromkeys(_SPECIALIST_OF[call.tool].name for call in self.calls))


def read_question(text: str, case: ReviewedCase) -> QuestionReading:
    question = with_plain_sums(case.scrubbed(text))
    parts = clauses_of(question)
    # The priced rate goes by the same words as the application's own.
    own = [(name, declared) for name, declared in case.own_names.items() if name != PRICED_RATE]
    clauses = [what_ifs_in(part, case.facts_in_force, own) for part in parts]
    unread = tuple(dict.fromkeys(name for clause in clauses for name in _unread(clause, case)))
    calls: list[ToolCall] = []
    named_with: dict[str, list[WhatIf]] = {}
    for clause, tools, supposed in _requests(clauses, case):
        for tool in tools:
            takes = _TOOLS[tool].parameters(case)
            sure = [] if _unread(clause, case) else clause.what_ifs
            named_with.setdefault(tool, []).extend(each for each in sure if each.fact in takes)
            room = MAX_CALLS - sum(_SPECIALIST_OF[call.tool] is _SPECIALIST_OF[tool] for call in calls)
            calls += [call for call in _calls(tool, supposed, takes) if call not in calls][:room]
    if unread and not any(_TOOLS[call.tool].facts for call in calls):
        calls.append(ToolCall("what_if", {}))
    what_ifs = [each for clause in clauses for each in clause.what_ifs]
    taken = {argument for call in calls for argument in call.arguments.items()}
    unused = [each.figure.text for each in what_ifs if (each.fact, each.value) not in taken]
    unused += [figure.text for clause in clauses for figure in clause.unplaced]
    if unread or (calls and not any(_TOOLS[call.tool].facts for call in calls)):
        unused = []  # the tool says what it didn't understand, and "why does it say 38%?" supposes nothing
    unused += [mark for mark in ("[number]", "[age]") if any(mark in part for part in parts)]
    left_out = tuple(dict.fromkeys(unused))
    return QuestionReading(question, tuple(calls), tuple(what_ifs), named_with, left_out, unread)


def _unread(clause: ClauseReading, case: ReviewedCase) -> list[str]:
    """A supposition may name a fact and give it no number, or set one that can't be set."""
    tools = _tools(clause, case)
    calculates = any(_TOOLS[tool].facts for tool in tools)
    if (
        not calculates
        and (tools or not (clause.what_ifs or clause.unplaced))
        and not is_hypothetical(clause.rest)
    ):
        return []
    changeable, values = case.changeable_own_facts, case.judged.evaluation.values
    given = [each.fact for each in clause.what_ifs if each.fact in case.own_names]
    chosen = (
        name
        for name in changeable
        for choice in choices_in(case.own_names[name], clause.rest)
        if len(choice) > 1 and choice != values[name]  # a grade of "A" is also a word
    )
    return [
        *(name for name in given if name not in changeable),
        *(name for name in clause.named if name not in given and name not in case.loan_policy.definitions),
        *chosen,
    ]


def _tools(clause: ClauseReading, case: ReviewedCase) -> list[str]:
    """The policy's own names call for a tool as well."""
    loan = case.loan_policy
    tools = tools_for(clause, [tier.name for tier in loan.tiers], bool(case.decisions))
    if any(name in loan.definitions for name in clause.named):
        tools.append("what_if" if clause.what_ifs else "read_outputs")
    elif clause.named and not (tools or clause.what_ifs or clause.unplaced or is_hypothetical(clause.rest)):
        tools.append("read_facts")
    return list(dict.fromkeys(tools))


def _requests(
    clauses: list[ClauseReading], case: ReviewedCase
) -> Iterator[tuple[ClauseReading, list[str], _Supposed]]:
    """Each clause that asks something, its tools, and all that is supposed by then."""
    topics = [_tools(clause, case) for clause in clauses]
    # "Assume 9% over 20 years." holds for every clause; "And at 10%?" and "What if ...?" ask anew.
    asks = [
        bool(tools or not any(topics) or asks_again(clause.rest) or asks_what_if(clause.rest))
        for clause, tools in zip(clauses, topics, strict=True)
    ]
    supposing = (clause for clause, own in zip(clauses, asks, strict=True) if not own)
    shared = _values_of(each for clause in supposing for each in clause.what_ifs)
    last_tools: list[str] = []
    carried: _Supposed = {}
    for clause, tools, own in zip(clauses, topics, asks, strict=True):
        if not own or not (tools or clause.what_ifs):
            continue
        if asks_what_if(clause.rest) and not asks_again(clause.rest):
            carried = {}
        named = {each.fact for each in clause.what_ifs}
        carried = {fact: values for fact, values in (carried or shared).items() if fact not in named}
        carried |= _values_of(clause.what_ifs)
        if not tools:
            again = [tool for tool in last_tools if named <= set(_TOOLS[tool].parameters(case))]
            tools = again or _by_facts(named, clause.rest)
        last_tools = tools
        yield clause, tools, carried


def _values_of(what_ifs: Iterable[WhatIf]) -> _Supposed:
    values: _Supposed = {}
    for each in what_ifs:
        values.setdefault(each.fact, []).append(each.value)
    return {fact: given[:MAX_CALLS] for fact, given in values.items()}  # no call could take a later one


def _by_facts(named: set[str], words: str) -> list[str]:
    """For a supposition with no question attached."""
    if "monthly_payment" in named:
        return ["affordability"]
    if named <= {"interest_rate", "term_months"} and not is_hypothetical(words):
        return ["payment"]
    return ["what_if", "payment"] if named & _LOAN_TERMS else ["what_if"]


def _calls(tool: str, supposed: _Supposed, takes: Sequence[str]) -> Iterator[ToolCall]:
    """One for each combination, where a fact has alternatives."""
    values = {fact: given for fact, given in supposed.items() if fact in takes}
    for combination in islice(product(*values.values()), MAX_CALLS):
        yield ToolCall(tool, dict(zip(values, combination, strict=True)))
