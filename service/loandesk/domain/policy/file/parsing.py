"""Reads a policy from its YAML text.

What `parse_policy` accepts may only ever grow, since a stored version must open for ever. Rules that
may get stricter belong in `domain.checking`.
"""

import re
from typing import NamedTuple

from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.policy.expressions.builder import MAX_STEPS, TooLarge
from loandesk.domain.policy.file.loan_type_reader import LoanTypeReader
from loandesk.domain.policy.file.shape import KEYS_OF_FORMAT_2, Format1, Format2
from loandesk.domain.policy.file.shared_reader import SharedReader
from loandesk.domain.policy.file.written import WrittenLoanType
from loandesk.domain.policy.policy import Approval, Policy
from loandesk.domain.yaml_file import Problem, UnreadableYaml, YamlFile, load_yaml, refusal

FORMAT = 2


class Reading(NamedTuple):
    file: YamlFile
    document: Format2
    policy: Policy  # not to be used if there are problems
    loan_types: list[WrittenLoanType]
    problems: list[Problem]


def parse_policy(text: str) -> Policy:
    """For a version that was already accepted. Raises Invalid."""
    try:
        reading = read_policy(text)
    except UnreadableYaml as error:
        raise refusal("invalid_policy", error.problems, "/text") from None
    if reading.problems:
        raise refusal("invalid_policy", reading.problems, "/text")
    return reading.policy


def read_policy(text: str) -> Reading:
    """Raises UnreadableYaml when it can't get as far as the conditions."""
    file = load_yaml(text)
    if (format_ := _format_of(file)) == 1:
        _refuse_later_keys(file)
        file.read_as(Format1)
    document = file.read_as(Format2)
    shared = SharedReader(file, document, format_)
    readers = [LoanTypeReader(shared, name, given) for name, given in document.loan_types.items()]
    try:
        written = [reader.read() for reader in readers]
    except TooLarge:
        detail = (
            f"the expressions come to more than {MAX_STEPS:,} steps, counting a shared one for each loan type"
        )
        raise UnreadableYaml(Problem(1, detail)) from None
    # A shared formula may name one loan type's table, so it is wrong only if no loan type can use it.
    for name, problem in readers[0].shared_faults.items():
        if all(name in reader.shared_faults for reader in readers):
            shared.problems.add(problem)
    policy = Policy(
        name=document.name,
        loan_types={loan_type_key(each.name): each.loan for each in written},
        currency=document.currency,
        approval=Approval(**dict(document.approval or {})),
        format=format_,
        facts=shared.facts,
        reasons=document.reasons or {},
        age_rules_lawful_because=document.age_rules_lawful_because,
    )
    return Reading(file, document, policy, written, sorted(shared.problems))


def _format_of(file: YamlFile) -> int:
    """Comes first, because a newer format may have keys that this one doesn't know."""
    if not isinstance(file.value, dict):
        raise UnreadableYaml(Problem(1, f"this is not a policy; one starts with `format: {FORMAT}`"))
    given = file.value.get("format")
    if given in ("1", "1.0", "2", "2.0"):
        return int(given[0])
    if given is None:
        detail = f"format is missing; start the file with `format: {FORMAT}`"
    elif isinstance(given, str) and re.fullmatch("[3-9]|[1-9][0-9]{1,3}", given):
        detail = f"format {given} needs a newer Loandesk; this one reads formats 1 and {FORMAT}"
    else:
        detail = f"format must be 1 or {FORMAT}"
    raise UnreadableYaml(Problem(file.line_of("format"), detail))


def _refuse_later_keys(file: YamlFile) -> None:
    for at, line in file.lines.items():
        if len(at) in (1, 3) and at[-1] in KEYS_OF_FORMAT_2 and (len(at) == 1 or at[0] == "loan_types"):
            raise UnreadableYaml(Problem(line, f"{at[-1]} needs `format: 2` at the top of the file"))
