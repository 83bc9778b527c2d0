"""What a model is asked about an application's notes, and the shape of its answer."""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple, get_args

from pydantic import BeforeValidator

from loandesk.agents.quality import LooseProse, ModelAnswer
from loandesk.agents.review.case import Case
from loandesk.agents.view import delimited
from loandesk.domain.application.borrowers import is_shared
from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.describing import describe
from loandesk.domain.application.facts import Facts
from loandesk.domain.policy.missing import missing_facts
from loandesk.domain.review.findings import FindingKind
from loandesk.domain.review.notes_effect import TENURE
from loandesk.domain.values import Json
from loandesk.llm.structured import one_of, schema_of, with_field
from loandesk.reading.stated_values import units_for

MOST_FINDINGS = 6
_KINDS: tuple[str, ...] = get_args(FindingKind)
# A small model files anything at all under "other", so it is offered a narrower name.
_KINDS_OFFERED = [kind.replace("other_concern", "fraud_or_gambling") for kind in _KINDS]

# A lender's prompt may say what to look for. The shape of the answer is ours, so it can't be left out.
_FINDINGS = "findings: each trouble or strength that the notes state, as {quote, kind, text}, or []"
_FACTS = (
    "facts: each of these that the notes state, as {fact, quote, value, unit}, or []. "
    "The value is the quote's own number, in digits, with no arithmetic."
)
_DISPUTE = "contrary_quote: null if <read_by_rules> is true, or else the words of the notes that disprove it"
_PROSE = "financial_summary: the loan and the income, in under 20 words\nlikely_purpose: what it is for"
_MEANINGS: Mapping[str, str] = {
    TENURE: "how long the applicant has had their present job or income. The unit is years or months, with "
    "< before the value for less than. Only if the quote has a start date, give that as YYYY-MM, unit since",
    "annual_income": "the applicant's income before tax, as stated",
    "monthly_debt": "the total of the applicant's loan and card payments, as stated",
}

_Text = Annotated[str, BeforeValidator(lambda given: "" if given is None else str(given))]


def _kind(given: object) -> object:
    """A concern is not lost for the name that it was given."""
    kind = str(given).strip().lower().replace(" ", "_")
    return kind if kind in _KINDS else "other_concern"


class SaidFinding(ModelAnswer):
    quote: _Text = ""
    kind: Annotated[FindingKind, BeforeValidator(_kind)] = "other_concern"
    text: LooseProse = ""


class SaidFact(ModelAnswer):
    fact: _Text = ""
    quote: _Text = ""
    value: _Text = ""
    unit: _Text = ""


class IntakeFindings(ModelAnswer):
    findings: list[SaidFinding] | None = None
    facts: list[SaidFact] | None = None
    contrary_quote: _Text = ""
    financial_summary: LooseProse = ""
    likely_purpose: LooseProse = ""


class NotesQuestion(NamedTuple):
    instructions: str
    data: str
    schema: Json
    wanted: Sequence[str]  # the facts that the notes could add

    @property
    def text(self) -> str:
        return f"{self.instructions}\n{self.data}"


def question_about(case: Case, by_rules: Facts) -> NotesQuestion:
    """It has only the parts that this case needs."""
    read = case.with_evidence({**by_rules, **{each.fact: each.known() for each in case.confirmations}})
    open_to_doubt = {name: fact for name, fact in read.evidence.items() if fact.source == "notes"}
    wanted = _wanted(read) if case.has_notes else []
    asked, fields = [], {}
    if case.has_notes:
        asked.append(_FINDINGS)
        finding = with_field(schema_of(SaidFinding), "kind", one_of(*_KINDS_OFFERED))
        fields["findings"] = _list_of(finding, MOST_FINDINGS)
    if open_to_doubt:
        asked.append(_DISPUTE)
        fields["contrary_quote"] = {"anyOf": [{"type": "string"}, {"type": "null"}]}
    if wanted:
        asked += [_FACTS, *(f"- {name}: {_MEANINGS.get(name, RECORD_FIELDS[name].label)}" for name in wanted)]
        # The list may be empty: made to fill it, a small model proposes any number in the notes.
        fields["facts"] = _list_of(_fact_schema(wanted), len(wanted))
    fields |= {name: {"type": "string"} for name in ("financial_summary", "likely_purpose")}
    # A small model makes up an income that isn't mentioned.
    unknown = "" if "annual_income" in case.view.fields else "\n" + case.view.lines(["annual_income"])
    month = f"\nmonth of application: {case.day:%Y-%m}" if case.day and case.has_notes else ""
    data = delimited(
        application=case.view.lines() + unknown + month,
        notes=case.view.fields["notes"] if case.has_notes else None,
        read_by_rules="\n".join(
            f"The applicant still has the job or income, and has had it for {describe(name, fact)}."
            for name, fact in open_to_doubt.items()
        ),
    )
    schema = schema_of(IntakeFindings) | {"properties": fields, "required": list(fields)}
    return NotesQuestion("\n".join(["The fields of your answer:", *asked, _PROSE]), data, schema, wanted)


def _wanted(read: Case) -> list[str]:
    """The tenure, and any other fact whose lack could change the result."""
    evaluation = read.evaluation
    lacking = evaluation.loan.behind(missing_facts(evaluation))
    return [
        name
        for name, declared in RECORD_FIELDS.items()
        if declared.read_from_notes and getattr(read.applicant, name) is None
        if name == TENURE
        or (name in lacking and not is_shared(read.applicant, name, evaluation.loan.score_rule))
        if name not in read.evidence or read.evidence[name].source == "notes"
    ]


def _fact_schema(wanted: Sequence[str]) -> Json:
    units = dict.fromkeys(unit for name in wanted for unit in units_for(name))
    schema = with_field(schema_of(SaidFact), "fact", one_of(*wanted))
    return with_field(schema, "unit", one_of(*units))


def _list_of(item: Json, most: int) -> Json:
    return {"type": "array", "items": _part(item), "maxItems": most}


def _part(schema: Json) -> Json:
    return {keyword: value for keyword, value in schema.items() if keyword != "title"}
