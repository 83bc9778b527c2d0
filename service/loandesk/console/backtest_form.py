"""What the forms for a backtest share: the two policies, and the outcome with its good and bad values."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, get_args

from loandesk.domain.backtest.outcomes import Ending, OutcomeColumn, OutcomeRule, likeliest
from loandesk.domain.backtest.request import ACTIVE
from loandesk.domain.errors import FieldError, Invalid
from loandesk.domain.ids import sha256
from loandesk.domain.pages import DEFAULT_LIMIT
from loandesk.domain.policy.versions import EXAMPLES, draft_code
from loandesk.domain.values import Json
from loandesk.services import Services
from loandesk.usecases.backtest_policies import DRAFT, EXAMPLE, chosen_policy
from loandesk.usecases.backtest_reports import Trial
from loandesk.usecases.drafts import list_drafts
from loandesk.usecases.policies import list_policies
from loandesk.usecases.saved_backtests import list_reports

PAGE = "backtests/page.html"
_LISTED_REPORTS = 20
_MAX_CHOICE = 200


class Mark(NamedTuple):
    field: str
    value: str
    ending: Ending


class Choices:
    """A form or an address, as it was filled in."""

    def __init__(self, fields: Mapping[str, object]) -> None:
        self._fields = fields
        self.policy, self.against = self._text("policy") or ACTIVE, self._text("against")
        self.status = self._text("status")
        self.outcome = self._text("outcome").strip()

    def trial(self, services: Services) -> Trial:
        against = chosen_policy(services, self.against, "/against") if self.against else None
        return Trial(chosen_policy(services, self.policy, "/policy"), against)

    def guess_outcome(self, columns: Sequence[OutcomeColumn]) -> None:
        """Only for a form that is then shown."""
        if self.outcome not in (column.name for column in columns):
            self.outcome = guess.name if (guess := likeliest(columns)) else ""

    def marks(self, column: OutcomeColumn) -> list[Mark]:
        """A value that the form says nothing of keeps its guess."""
        guess, marks = column.guess(), []
        for value in column.values:
            field = f"ending-{sha256(repr((column.name, value)))[:16]}"
            marked = (each for each in get_args(Ending) if each == self._text(field))
            marks.append(Mark(field, value, next(marked, guess.ending_of(value))))
        return marks

    def rule(self, columns: Sequence[OutcomeColumn]) -> OutcomeRule | None:
        if not self.outcome:
            return None
        column = next((each for each in columns if each.name == self.outcome), None)
        if column is None:
            detail = "Choose the outcome from the list. It must have a few values, which repeat."
            raise Invalid("unsuitable_outcome", detail, [FieldError("/outcome", detail)])
        marks = self.marks(column)
        bad, good = ({mark.value for mark in marks if mark.ending == kind} for kind in ("bad", "good"))
        return OutcomeRule(column.name, bad, good)

    def _text(self, name: str) -> str:
        given = self._fields.get(name)
        return given[:_MAX_CHOICE] if isinstance(given, str) else ""


def check_marks(rule: OutcomeRule | None) -> None:
    """Without both kinds, every bad rate would be 0%, 100% or nothing."""
    if rule and not (rule.bad and rule.good):
        unmarked = " or ".join(
            word for word, values in (("bad", rule.bad), ("good", rule.good)) if not values
        )
        detail = (
            f"No value of “{rule.column}” is marked {unmarked}. Mark at least one as bad and one as good, "
            "or choose None as the outcome to see approvals only."
        )
        raise Invalid("unsuitable_outcome", detail, [FieldError("/outcome", detail)])


def page_context(services: Services, chosen: Choices, cursor: str | None = None) -> Json:
    reports = list_reports(services, cursor, _LISTED_REPORTS)
    return {"chosen": chosen, "policies": _policy_options(services, chosen), "reports": reports}


def _policy_options(services: Services, chosen: Choices) -> dict[str, dict[str, str]]:
    versions, drafts = {}, {}
    for stored in list_policies(services, None, DEFAULT_LIMIT).items:
        key = ACTIVE if stored.active else str(stored.version)
        versions[key] = f"Version {stored.version}{' (live)' if stored.active else ''}: {stored.name}"
    for draft in list_drafts(services, None, DEFAULT_LIMIT).items:
        drafts[DRAFT + draft.id] = (
            f"Draft {draft.code}: {draft.name} ({draft.saved_by}, {draft.saved_at:%d %b %H:%M} UTC)"
        )
    for unlisted in (chosen.policy, chosen.against):
        if unlisted.isdecimal():
            versions.setdefault(unlisted, f"Version {unlisted}")
        elif unlisted.startswith(DRAFT):
            drafts.setdefault(unlisted, f"Draft {draft_code(unlisted)}")
    examples = {EXAMPLE + name: f"Example: {name}" for name in EXAMPLES}
    return {"Versions": versions, "Saved drafts": drafts, "Illustrative examples": examples}
