"""Which of a record's facts the applicant gave in a chat, and what they answered when asked."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.values import Frozen, Json


class Explanation(Frozen):
    question: str
    answer: str | None = Field(description="In the applicant's own words. Null if they gave none.")
    reason: str | None = Field(description="Why it was asked.")
    asked_by: str
    answered_at: datetime
    intake_id: str


class Reported(Frozen):
    value: Any  # None if the chat took it out of the record
    replaced: Any = None  # the lender's own value


class SelfReport(Frozen):
    format: Literal[1] = 1
    facts: dict[str, Reported] = Field(default_factory=dict)  # by field, or `attributes.NAME`
    explanations: tuple[Explanation, ...] = ()

    @classmethod
    def about(cls, record: Json, stored: Json | None, is_self_reported: bool) -> "SelfReport":
        """Without the facts that staff have changed since."""
        given = _flat(record)
        if stored is None:  # nothing says which facts they were, so it may be any that the chat asks for
            names = [name for name, each in RECORD_FIELDS.items() if each.chat and is_self_reported]
            return cls(facts={name: Reported(value=given[name]) for name in names if name in given})
        report = cls.model_validate(stored)
        facts = {name: each for name, each in report.facts.items() if given.get(name) == each.value}
        return report.model_copy(update={"facts": facts})

    @property
    def names(self) -> list[str]:
        return [name for name, each in self.facts.items() if each.value is not None and name != "currency"]

    @property
    def replaced(self) -> Json:
        """The lender's values that the applicant changed."""
        return {name: each.replaced for name, each in self.facts.items() if each.replaced is not None}

    @property
    def only_theirs(self) -> list[str]:
        """Those for which the lender had no value."""
        return [name for name in self.names if name not in self.replaced]

    def after(self, before: Json, now: Json, explanations: tuple[Explanation, ...]) -> "SelfReport":
        """Once a chat has turned one record into the other."""
        was, given, facts = _flat(before), _flat(now), dict(self.facts)
        for name in dict.fromkeys([*given, *was]):
            if given.get(name) != was.get(name) and name != "applicant_id":
                lenders = facts.pop(name).replaced if name in facts else was.get(name)
                if given.get(name) != lenders:
                    facts[name] = Reported(value=given.get(name), replaced=lenders)
        return SelfReport(facts=facts, explanations=(*self.explanations, *explanations))


NO_SELF_REPORT = SelfReport()


def _flat(record: Json) -> Json:
    own = {ATTRIBUTE_PREFIX + name: value for name, value in (record.get("attributes") or {}).items()}
    return {name: value for name, value in record.items() if name != "attributes"} | own
