"""What the checks start from, and where they put what they find."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from loandesk.domain.application.facts import Fact
from loandesk.domain.application.ranges import UNBOUNDED
from loandesk.domain.documents.figures import Place
from loandesk.domain.policy.evaluator import Evaluation
from loandesk.domain.policy.missing import missing_facts
from loandesk.domain.reasons import Reason, ReasonCode
from loandesk.domain.review.findings import Finding, FindingKind, StatedFact
from loandesk.domain.review.verifications import Outcome, Verification
from loandesk.domain.values import to_decimal, to_number

TOLERANCE = Decimal("0.05")


class Borrower(NamedTuple):
    prefix: str  # of its facts' names
    name: str | None
    annual_income: Decimal | None
    employer: str | None


@dataclass(frozen=True)
class Stated:
    """The application, with any facts that a person has confirmed."""

    evaluation: Evaluation
    day: date

    @property
    def currency(self) -> str | None:
        return self.evaluation.currency

    @property
    def borrowers(self) -> list[Borrower]:
        applicant = self.evaluation.applicant
        others = [
            Borrower(f"co_borrowers.{place}.", each.name, _exact(each.annual_income), each.employer)
            for place, each in enumerate(applicant.co_borrowers or ())
        ]
        income = _exact(applicant.annual_income) if others else self.amount("annual_income")
        return [Borrower("", applicant.name, income, applicant.employer), *others]

    def given(self, name: str) -> Fact | None:
        """Not one that follows from others, or that has no upper end."""
        fact = self.evaluation.facts.get(name)
        is_worked_out = fact and fact.source == "derived" and name not in ("annual_income", "monthly_debt")
        return None if fact is None or is_worked_out or fact.high == UNBOUNDED else fact

    def lacks(self, name: str) -> bool:
        """Whether knowing it could change the result."""
        return name in self.evaluation.loan.behind(missing_facts(self.evaluation))

    def amount(self, name: str) -> Decimal | None:
        fact = self.given(name)
        return fact.high if fact else None


class Where(NamedTuple):
    source: str
    page: int | None
    quote: str

    @classmethod
    def of(cls, source: str, place: Place | None, or_else: str) -> "Where":
        """A figure that a person entered may have no line."""
        return cls(source, place.page if place else None, (place and place.quote) or or_else)


@dataclass
class Report:
    read_by_a_model: Collection[str]
    verifications: list[Verification] = field(default_factory=list)
    findings: dict[Finding, Reason] = field(default_factory=dict)
    proposed: list[StatedFact] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def compared(
        self,
        fact: str,
        stated: Decimal | str | None,
        found: Decimal | str | None,
        outcome: Outcome,
        where: Where | None,
        text: str,
    ) -> None:
        values = {"stated": _plain(stated), "found": _plain(found)}
        place = where._asdict() if where else {"source": None}
        self.verifications.append(Verification(fact=fact, outcome=outcome, text=text, **values, **place))

    def finding(
        self,
        text: str,
        where: Where,
        kind: FindingKind = "inconsistent_information",
        code: ReasonCode = "inconsistent_information",
    ) -> None:
        """What rests on a model's reading can't be a reason for denial until a person adopts it."""
        reason = Reason(code="model_concern" if where.source in self.read_by_a_model else code, text=text)
        self.findings[Finding(kind=kind, text=text, **where._asdict())] = reason

    def propose(self, fact: str, value: Decimal, where: Where) -> None:
        self.proposed.append(StatedFact(fact=fact, value=to_number(round(value, 2)), **where._asdict()))


def money(amount: Decimal) -> str:
    return f"{amount:,.2f}".removesuffix(".00")


def in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def is_near(found: Decimal, stated: Decimal) -> bool:
    return abs(found - stated) <= stated * TOLERANCE


def _exact(number: float | None) -> Decimal | None:
    return None if number is None else to_decimal(number)


def _plain(value: Decimal | str | None) -> int | float | str | None:
    return to_number(round(value, 2)) if isinstance(value, Decimal) else value
