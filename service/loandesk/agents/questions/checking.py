"""Turns what a reader says was asked into scenarios. It checks each figure, and does all the arithmetic."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice, product
from typing import Any, get_args

from loandesk.agents.attempts import Fault
from loandesk.agents.questions.case import ReviewedCase
from loandesk.agents.questions.parts import Part, Refusal
from loandesk.agents.questions.wording import ORDINALS
from loandesk.domain.application.borrowers import SHARED_FACTS
from loandesk.domain.application.given import choice_key, own_value
from loandesk.domain.conversations.asks import NEEDED, OUT_OF_SCOPE, Ask, Change, Target, Topic
from loandesk.domain.policy.policy import TIER
from loandesk.domain.review.scenarios.changes import BORROWERS, present_value
from loandesk.domain.review.scenarios.metrics import TOTAL_INTEREST
from loandesk.domain.review.scenarios.scenario import Scenario
from loandesk.domain.values import Json, to_decimal, to_number
from loandesk.reading.questions.figures import QuestionFigure
from loandesk.reading.questions.values import factor_named, figure_in, in_unit_of, is_zero
from loandesk.reading.quotes import Quotable

MAX_PARTS = 6
NEW_BORROWER = "new_borrower"
# A reader may name what happened to a debt, and leave it to code to say which way the total moves.
_NEW_DEBT = "new_debt"
DEBT_EVENTS = (_NEW_DEBT, "cleared_debt")
TOPICS: tuple[Topic, ...] = tuple(each for each in get_args(Topic) if each != "solve")

_MOST_CHANGES = 12
_NEVER_SMALL, _SMALL_SUM = ("annual_income", "requested_amount", "property_value"), 100
_TAKE_CHANGES: tuple[Topic, ...] = ("what_if", "payment", "ratios", "balance", "solve")
_SIGNS = {"under": "<", "at_most": "<=", "over": ">", "at_least": ">="}


def borrower_facts(case: ReviewedCase) -> dict[str, tuple[int | None, str | None]]:
    """The names for other borrowers' figures: the place among the co-borrowers, if any, and the field."""
    found: dict[str, tuple[int | None, str | None]] = {
        f"{NEW_BORROWER}_{name}": (None, name) for name in SHARED_FACTS
    }
    for place in range(len(case.judged.applicant.co_borrowers or ())):
        who = f"{ORDINALS[place + 1]}_borrower"
        found |= {who: (place, None)} | {f"{who}_{name}": (place, name) for name in SHARED_FACTS}
    return found


def checked_parts(asks: Sequence[Ask], question: str, case: ReviewedCase) -> list[Part]:
    """Raises Fault. It gives one more than MAX_PARTS if there are too many."""
    parts: list[Part] = []
    for ask in islice((one for each in asks for one in _alternatives(each)), MAX_PARTS + 1):
        try:
            parts.append(_Checker(question, case).part(ask))
        except Fault:
            # An ask that the model made up altogether is no reason to lose the real ones before it.
            if not (parts and ask.quote) or Quotable(question).find(ask.quote):
                raise
    return parts


def _alternatives(ask: Ask) -> Iterator[Ask]:
    """Two new values of one fact, as in "at 9% or 10%", are two questions."""
    if len(ask.changes) > _MOST_CHANGES:
        raise Fault(f"An ask may have at most {_MOST_CHANGES} changes.")
    by_fact: dict[object, list[Change]] = {}
    for place, change in enumerate(ask.changes):
        if not any(_repeats(change, earlier) for earlier in ask.changes[:place]):
            change = _as_monthly_debt(change)
            if change.how != "up_by" and (factor := factor_named(change.figure)):
                change = change.model_copy(update={"how": "times", "figure": factor})
            is_whole = change.how == "to" and change.fact and not change.fact.startswith(NEW_BORROWER)
            by_fact.setdefault(change.fact if is_whole else place, []).append(change)
    return (ask.model_copy(update={"changes": list(each)}) for each in product(*by_fact.values()))


def _repeats(one: Change, other: Change) -> bool:
    """The same words can't suppose the same thing twice."""
    is_alike = (one.fact, one.how, one.figure) == (other.fact, other.how, other.figure)
    return is_alike and (one.quote in other.quote or other.quote in one.quote)


def _as_monthly_debt(change: Change) -> Change:
    if change.fact not in DEBT_EVENTS:
        return change
    if change.fact == _NEW_DEBT:
        how = {"how": "up_by"}
    elif change.figure.strip() and not is_zero(change.figure):
        how = {"how": "down_by"}
    else:
        how = {"how": "to", "figure": "0"}
    return change.model_copy(update={"fact": "monthly_debt", **how})


def _topic_of(ask: Ask) -> Topic | None:
    """A look-up would ignore the changes, so a question that has some is a what-if."""
    if ask.wants is None or ask.wants == OUT_OF_SCOPE:
        return None
    if ask.wants.startswith(NEEDED):
        return "solve"
    if (topic := next((each for each in TOPICS if each == ask.wants), None)) is None:
        raise Fault("wants must be one of the listed values.")
    return "what_if" if topic not in _TAKE_CHANGES and any(each.fact for each in ask.changes) else topic


class _Checker:
    def __init__(self, question: str, case: ReviewedCase) -> None:
        self.question, self.quotable, self.case = question, Quotable(question), case
        self.evaluation = case.judged.evaluation
        self.to_set: Json = {}
        self.to_add: Json = {}
        self.leaving: set[int] = set()
        self.figures: list[str] = []

    def part(self, ask: Ask) -> Part:
        quote = self.quotable.find(ask.quote)
        unknown = [each for each in ask.changes if each.fact is None]
        left_out = tuple(self.quotable.find(each.quote) or "" for each in unknown)
        changes = [each for each in ask.changes if each.fact is not None]
        topic = _topic_of(ask)
        if topic is None or (unknown and not changes and topic in _TAKE_CHANGES):
            return Part(topic=None, quote=quote)
        try:
            for change in changes:
                self._apply(change)
            search, tier = self._search(ask) if topic == "solve" else ({}, None)
            after = self._months(ask.after) if topic == "balance" else None
        except ArithmeticError:
            return Part(
                topic=topic, quote=quote, refusal="A figure is too large.", figures=tuple(self.figures)
            )
        except Refusal as refusal:
            return Part(topic=topic, quote=quote, refusal=str(refusal), figures=tuple(self.figures))
        if self.leaving:
            self.to_set[BORROWERS] = [
                each for at, each in enumerate(self._others()) if at not in self.leaving
            ]
        scenario = Scenario(set=self.to_set or None, add=self.to_add or None, **search)
        return Part(
            topic=topic,
            quote=quote,
            scenario=scenario,
            tier=tier,
            after_months=after,
            left_out=left_out,
            figures=tuple(self.figures),
        )

    def _apply(self, change: Change) -> None:
        name = change.fact or ""
        if name in (others := borrower_facts(self.case)):
            self._apply_to_borrower(change, *others[name])
        elif name not in self.case.changeable:
            raise Fault("A change names a fact that is not listed. Use null if none fits.")
        elif self.case.changeable[name].unit in ("choice", "yes_no"):
            self.to_set[name] = self._word(name, change)
        else:
            is_hidden = self.case.judged.view.withheld.value([name])
            if is_hidden and change.how != "to":
                raise Refusal("The present figure rests on age, so it isn't shown. Give the new one whole.")
            present = present_value(self.evaluation, name)
            number = self._number(name, change, present if isinstance(present, Decimal) else None)
            if change.how in ("to", "times"):
                self.to_set[name] = to_number(number)
            else:
                self.to_add[name] = to_number(number + to_decimal(self.to_add.get(name, 0)))

    def _apply_to_borrower(self, change: Change, place: int | None, name: str | None) -> None:
        if name is None:
            self._require_quote(change)
            self.leaving |= set() if place is None else {place}
        elif place is None:
            joining: list[Json] = self.to_add.setdefault(BORROWERS, [])
            if not joining or name in joining[-1]:
                joining.append({})
            if change.figure.strip():
                joining[-1][name] = to_number(
                    self._number(name, change.model_copy(update={"how": "to"}), None)
                )
        else:
            record = self._others()[place]
            present = to_decimal(record[name]) if isinstance(record.get(name), int | float) else None
            number = self._number(name, change, present)
            if change.how in ("up_by", "down_by"):
                number += self._known(name, present)
            record[name] = to_number(number)

    def _others(self) -> list[Json]:
        """Only their figures, since the step stores the scenario."""
        others = self.evaluation.applicant.co_borrowers or ()
        figures = [{name: getattr(each, name) for name in SHARED_FACTS} for each in others]
        records: list[Json] = self.to_set.setdefault(BORROWERS, figures)
        return records

    def _number(self, name: str, change: Change, present: Decimal | None) -> Decimal:
        """The new value; or, for a rise or a fall, what is added."""
        unit = self.evaluation.loan.declaration_of(name).unit
        if is_zero(change.figure):
            self._require_quote(change)
            if change.how in ("up_by", "down_by"):
                raise Fault("A change by 0 changes nothing. Something that is gone goes to 0.")
            return Decimal(0)
        figure = self._figure(change.figure)
        share = figure.value / 100 if figure.measure == "percent" else None
        if change.how == "times":
            return round(self._known(name, present) * (share or figure.value), 2)
        if share is None or unit == "percent" or (change.how == "to" and unit != "money"):
            number = self._in_unit(name, figure, change.quote)
        elif change.how == "to" and name in ("down_payment", "requested_amount"):
            price = self.evaluation.values["property_value"]
            number = round(share * self._known("property_value", price), 2)
        else:
            number = round(share * self._known(name, present), 0 if unit in ("months", "points") else 2)
        if name == "monthly_debt" and not figure.per and self._is_over_the_income(number):
            raise Refusal(
                "That looks like the size of a debt. Give its monthly payment, as in 5,000 a month."
            )
        return -abs(number) if change.how == "down_by" else number

    def _is_over_the_income(self, monthly: Decimal) -> bool:
        income = self.evaluation.values["annual_income"]
        return isinstance(income, Decimal) and monthly * 12 > income > 0

    def _word(self, name: str, change: Change) -> bool | str:
        declared = self.case.changeable[name]
        value = own_value(declared, change.figure)
        if not isinstance(value, bool | str):
            raise Fault(f"The figure of {name} must be {' or '.join(declared.choices or ('yes', 'no'))}.")
        self._require_quote(change)
        return value

    def _search(self, ask: Ask) -> tuple[Json, str | None]:
        """The scenario's `solve_for` and `until`, or else the tier that is wanted."""
        name, target = (ask.wants or "").removeprefix(NEEDED), ask.until
        if name not in self.case.changeable:
            raise Fault(f"After {NEEDED} must come one of the listed facts.")
        search = {"solve_for": name}
        # A limit that the question doesn't hold was not asked for, and the policy's own take its place.
        if target is None or (target.fact != TIER and figure_in(self.question, target.figure) is None):
            return search, None
        if target.fact != TIER:
            return search | {"until": self._condition(target)}, None
        tiers = {choice_key(each.name): each.name for each in self.evaluation.loan.tiers}
        if choice_key(target.figure) not in tiers:
            raise Fault("That tier is not listed. To ask about qualifying at all, until is null.")
        return search, tiers[choice_key(target.figure)]

    def _condition(self, target: Target) -> str:
        if target.fact not in (*self.case.measurable, TOTAL_INTEREST):
            raise Fault("until names a fact that is not listed.")
        name = "requested_amount" if target.fact == TOTAL_INTEREST else target.fact
        limit = self._in_unit(name, self._figure(target.figure), "")
        is_percent = self.evaluation.loan.declaration_of(name).unit == "percent"
        return f"{target.fact} {_SIGNS[target.side]} {round(limit, 6):f}{'%' * is_percent}"

    def _months(self, given: str | None) -> int:
        if not given:
            raise Refusal("Say after how many years or months the balance is wanted.")
        return int(abs(self._in_unit("term_months", self._figure(given), "")))

    def _figure(self, given: str) -> QuestionFigure:
        if (figure := figure_in(self.question, given)) is None:
            raise Fault(
                "A figure is not one number of the question. Copy it with its unit, and work nothing out."
            )
        self.figures += [figure.text, f"{figure.digits:f}"]  # the question may leave its unit unsaid
        return figure

    def _in_unit(self, name: str, figure: QuestionFigure, quote: str) -> Decimal:
        unit = self.evaluation.loan.declaration_of(name).unit
        number = in_unit_of(name, unit, figure, quote)
        if number is None or (name == "term_months" and figure.measure == "bare"):
            raise Fault(f"The figure for {name} needs a unit that fits it, or it belongs to another fact.")
        if name in _NEVER_SMALL and 0 < number < _SMALL_SUM:
            raise Fault(f"The figure for {name} needs its scale, in a word such as thousand or lakh.")
        return round(number, 9)

    def _known(self, name: str, value: Any) -> Decimal:
        if not isinstance(value, Decimal):
            label = self.case.judged.trace.label(name)
            raise Refusal(
                f"The review has no single figure for the {label} to start from. Give the new value whole."
            )
        return value

    def _require_quote(self, change: Change) -> None:
        """With no figure to find in the question, the words are all that shows it was asked."""
        if not self.quotable.find(change.quote):
            raise Fault("A change's quote is not in the question. Copy its words exactly.")
