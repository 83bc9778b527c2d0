"""Checks a new policy: that it can be read, that it makes sense, and that it passes its own tests."""

from typing import NamedTuple

from loandesk.domain.checking.names import lint_names
from loandesk.domain.checking.own_tests import failed_tests
from loandesk.domain.checking.percentages import lint_percentages
from loandesk.domain.checking.tables import lint_tables
from loandesk.domain.checking.tiers import lint_tiers
from loandesk.domain.checking.unreal_limits import lint_unreal_limits
from loandesk.domain.policy.file.parsing import read_policy
from loandesk.domain.policy.policy import Policy
from loandesk.domain.yaml_file import Problem, UnreadableYaml, refusal


class Report(NamedTuple):
    policy: Policy | None  # None when it has errors
    problems: list[Problem]  # every error and warning, in the order of the file
    tests: int = 0


class Accepted(NamedTuple):
    policy: Policy
    warnings: list[Problem]


def report_on(text: str) -> Report:
    try:
        reading = read_policy(text)
    except UnreadableYaml as error:
        return Report(None, list(error.problems))
    problems = {*reading.problems, *lint_names(reading)}
    for written in reading.loan_types:
        problems |= {*lint_tiers(written), *lint_tables(written), *lint_percentages(written)}
        problems |= {*lint_unreal_limits(written)}
    if not reading.problems:
        problems |= {*failed_tests(reading)}
    has_errors = any(problem.severity == "error" for problem in problems)
    return Report(None if has_errors else reading.policy, sorted(problems), len(reading.document.tests or ()))


def accept_policy(text: str, pointer: str = "/text") -> Accepted:
    """Raises Invalid unless the check finds no errors."""
    policy, problems, _ = report_on(text)
    if policy is None:
        raise refusal("invalid_policy", [each for each in problems if each.severity == "error"], pointer)
    return Accepted(policy, problems)
