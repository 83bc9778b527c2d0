"""Reads a question by rules: which tools it calls for, and with which figures."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice, product

from loandesk.agents.questions.calculator import CALCULATOR
from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.case_file import CASE_FILE
from loandesk.agents.questions.figures import with_plain_sums
from loandesk.agents.questions.policy_analyst import POLICY_ANALYST
from loandesk.agents.questions.tools import Call, Worker
from loandesk.agents.questions.topics import HYPOTHETICAL, tools_for
from loandesk.agents.questions.what_ifs import Supposed, Supposition, suppositions_in
from loandesk.reading.wording import visible

WORKERS = (CALCULATOR, POLICY_ANALYST, CASE_FILE)
MAX_CALLS = 6  # of one worker's tools at a time

_TOOLS = {tool.name: tool for worker in WORKERS for tool in worker.tools}
_WORKER_OF = {tool.name: worker for worker in WORKERS for tool in worker.tools}
_CLAUSE_END = re.compile(
    r"[?!;]|(?<!\brs)(?<!\bvs)\.(?: |$)"
    r"|,? (?:and|also|then|plus|but),? (?=(?:what|how|why|which|who|would|will|can|could|do|does|did)\b"
    r"|(?:is|are|was|has) (?:the|it|they|there|he|she|any\w*)\b)"
)
_PER_PERIOD = re.compile(r"\bp\.([am])\b\.?")  # its stops end no sentence
_ASKS_AGAIN = re.compile(r"\W*(?:and |(?:what|how) about|at |over |with )")
_LOAN_TERMS = {"requested_amount", "interest_rate", "term_months", "down_payment"}


@dataclass(frozen=True)
class Reading:
    question: str  # scrubbed
    calls: tuple[Call, ...]
    suppositions: tuple[Supposition, ...]
    named_with: Mapping[str, Sequence[Supposition]]  # by tool: those in the very clause that calls for it
    unused: tuple[str, ...]  # what the question supposes and no call takes in

    def calls_of(self, worker: Worker) -> list[Call]:
        return [call for call in self.calls if _WORKER_OF[call.tool] is worker]

    def figures_for(self, worker: Worker) -> list[Supposition]:
        """Those that its tools must be given, whoever calls them."""
        return list(
            dict.fromkeys(each for tool in worker.tools for each in self.named_with.get(tool.name, ()))
        )

    @property
    def workers(self) -> list[str]:
        """Those that the wording calls for, in the order in which it does."""
        return list(dict.fromkeys(_WORKER_OF[call.tool].name for call in self.calls))


def read_question(text: str, case: ReviewedCase) -> Reading:
    question = with_plain_sums(case.scrubbed(text))
    plain = _PER_PERIOD.sub(r"p\1", " ".join(visible(question).lower().split()))
    clauses = [suppositions_in(part.strip(), case) for part in _CLAUSE_END.split(plain) if part.strip()]
    calls: list[Call] = []
    named_with: dict[str, list[Supposition]] = {}
    for clause, tools, supposed in _requests(clauses, case):
        for tool in tools:
            takes = _TOOLS[tool].parameters(case)
            named_with.setdefault(tool, []).extend(each for each in clause.suppositions if each.fact in takes)
            room = MAX_CALLS - sum(_WORKER_OF[call.tool] is _WORKER_OF[tool] for call in calls)
            calls += [call for call in _calls(tool, supposed, case) if call not in calls][:room]
    suppositions = [each for clause in clauses for each in clause.suppositions]
    taken = {argument for call in calls for argument in call.arguments.items()}
    unused = [each.figure.text for each in suppositions if (each.fact, each.value) not in taken]
    unused += [figure.text for clause in clauses for figure in clause.unplaced]
    if calls and not any(_TOOLS[call.tool].facts for call in calls):
        unused = []  # "why does it say 38%?" supposes nothing
    unused += [mark for mark in ("[number]", "[age]") if mark in plain]
    return Reading(question, tuple(calls), tuple(suppositions), named_with, tuple(dict.fromkeys(unused)))


def _requests(
    clauses: list[Supposed], case: ReviewedCase
) -> Iterator[tuple[Supposed, list[str], list[Supposition]]]:
    """Each clause that asks something, its tools, and all that is supposed by then."""
    topics = [tools_for(clause, case) for clause in clauses]
    # "Assume 9% over 20 years." holds for every clause; "And at 10%?" and "What if ...?" ask anew.
    asks = [
        bool(tools or not any(topics) or _ASKS_AGAIN.match(clause.rest) or "what if" in clause.rest)
        for clause, tools in zip(clauses, topics, strict=True)
    ]
    shared = [s for clause, own in zip(clauses, asks, strict=True) if not own for s in clause.suppositions]
    last_tools: list[str] = []
    carried: list[Supposition] = []
    for clause, tools, own in zip(clauses, topics, asks, strict=True):
        if not own or not (tools or clause.suppositions):
            continue
        if "what if" in clause.rest and not _ASKS_AGAIN.match(clause.rest):
            carried = []
        named = {each.fact for each in clause.suppositions}
        carried = [each for each in carried or shared if each.fact not in named] + clause.suppositions
        if not tools:
            again = [tool for tool in last_tools if named <= set(_TOOLS[tool].parameters(case))]
            tools = again or _by_facts(named, clause.rest)
        last_tools = tools
        yield clause, tools, carried


def _by_facts(named: set[str], words: str) -> list[str]:
    """For a supposition with no question attached."""
    if "monthly_payment" in named:
        return ["affordability"]
    if named <= {"interest_rate", "term_months"} and not HYPOTHETICAL.search(words):
        return ["payment"]
    return ["what_if", "payment"] if named & _LOAN_TERMS else ["what_if"]


def _calls(tool: str, supposed: list[Supposition], case: ReviewedCase) -> Iterator[Call]:
    """One for each combination, where a fact has alternatives."""
    values: dict[str, list[Decimal]] = {}
    for each in supposed:
        if each.fact in _TOOLS[tool].parameters(case):
            values.setdefault(each.fact, []).append(each.value)
    for combination in islice(product(*values.values()), MAX_CALLS):
        yield Call(tool, dict(zip(values, combination, strict=True)))
