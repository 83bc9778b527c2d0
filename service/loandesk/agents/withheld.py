"""The parts of a policy, and of its result, that rest on the applicant's age. No model may see them."""

from collections.abc import Iterable, Iterator

from loandesk.domain.application.describing import describe_as
from loandesk.domain.policy.paths.path_to_approval import PathToApproval
from loandesk.domain.policy.policy import TIER, Condition
from loandesk.domain.policy.shortfalls import reason_code
from loandesk.domain.policy.trace import Trace
from loandesk.domain.review.misgivings import misgivings_of

HIDDEN_RULE = "[a rule that is not shown]"


class Withheld:
    def __init__(self, trace: Trace) -> None:
        self._trace, self._loan = trace, trace.loan
        self._uses_age = "age" in self._loan.used

    def rule(self, names: Iterable[str]) -> bool:
        """Whether to hide the words of a rule on these. With how it came out, they would bound the age."""
        return self._loan.rests_on_age(names)

    def value(self, names: Iterable[str]) -> bool:
        """Whether to hide what these come to. A payment gives away a rate that was priced by age."""
        return self._uses_age and "age" in self._loan.behind(names, self._is_worked_out)

    def path(self, path: PathToApproval) -> bool:
        """Whether to hide it. The term that just meets a rule on the age at maturity gives the age."""
        evaluation = self._trace.evaluation
        tier = next((each for each in self._loan.tiers if each.name == path.tier), None)
        goals = (*self._loan.require, *tier.conditions, *tier.applies_when) if tier else ()
        return any(
            self.value(goal.test.names) and evaluation.value_of(goal.test) is not True for goal in goals
        )

    def text_of(self, condition: Condition) -> str:
        return HIDDEN_RULE if self.rule(condition.test.names) else condition.text

    def replacements(self) -> dict[str, str]:
        """For prose that was written for staff: what to take out of it, and what to put there."""
        if not self._uses_age:
            return {}
        found = dict.fromkeys(filter(None, self._rule_texts()), HIDDEN_RULE)
        found |= {f"{label} is {value}": f"{label} is withheld" for label, value in self._values()}
        if self.value(["monthly_payment"]):
            misgivings = misgivings_of(self._trace)
            texts = (*(each.text for each in misgivings.reasons), *misgivings.warnings)
            found |= dict.fromkeys(texts, "A ratio that the record states is in doubt.")
        return found

    def _is_worked_out(self, name: str) -> bool:
        """The tier is always told, so what follows from it gives nothing more away."""
        fact = self._trace.evaluation.facts.get(name)
        return name != TIER and not (fact and fact.source == "record")

    def _rule_texts(self) -> Iterator[str]:
        loan, own_words = self._loan, self._trace.evaluation.policy.reasons
        for condition in loan.conditions_and_parts():
            if self.rule(condition.test.names):
                yield condition.text
                yield own_words.get(reason_code(condition, loan), "").rstrip(".")
                yield from (
                    part.text
                    for part in condition.test.comparisons()
                    if part.operands and self.rule(part.names)
                )
        for name, declared in loan.declarations.items():
            if self.rule([name]):
                yield own_words.get(declared.reason, "").rstrip(".")

    def _values(self) -> Iterator[tuple[str, str]]:
        trace = self._trace
        for name, fact in trace.evaluation.facts.items():
            if self.value([name]):
                yield trace.label(name), trace.describe(name)
                yield trace.label(name), describe_as(self._loan.declaration_of(name), fact.value)
        for condition in self._loan.conditions:
            names = {part.text: part.names for part in condition.test.parts()}
            for side in trace.sides(condition.test):
                if self.value(names.get(side.name, [side.name])):
                    yield side.label, side.value
            yield from (
                (trace.label(name), trace.describe(name))
                for name in condition.test.names
                if self.value([name])
            )
