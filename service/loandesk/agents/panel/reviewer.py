"""One panel reviewer. It sees the application and its own signals, and never another agent's output."""

from dataclasses import dataclass
from typing import NotRequired

from loandesk.agents.attempts import AgentOutput, Attempt, Task, tool_call
from loandesk.agents.panel.reviewer_file import Reviewer, Threshold
from loandesk.agents.panel.signals import SIGNALS
from loandesk.agents.quality import USE_NO_FIGURES, ModelAnswer, Prose, check_figures
from loandesk.agents.review.case import Case
from loandesk.agents.view import delimited
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.describing import describe
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX, Fact
from loandesk.domain.policy.coverage import facts_limited_by_tier
from loandesk.domain.review.panel import STRICTEST_FIRST, Flag, Opinion, Verdict, strictest
from loandesk.domain.values import Json
from loandesk.llm.structured import one_of, schema_of, with_field

# A lender's file gives the stance. The shape of the answer is ours, so it can't be left out.
_SHAPE = """Reply with one JSON object:
- analysis: one or two sentences, using only the figures given
- decision: {choices}
- concern_fields: the fields behind a concern of your own, or []"""


class PanelOpinion(ModelAnswer):
    analysis: Prose
    decision: Verdict
    concern_fields: list[str]


class ReviewerOutput(AgentOutput):
    reviewer: str
    decision: Verdict
    flags: list[Json]
    analysis: str
    overruled: NotRequired[Verdict]  # what the model said, if the signals didn't allow it


@dataclass(frozen=True)
class _Findings:
    decision: Verdict
    flags: tuple[Flag, ...]
    remarks: tuple[str, ...]

    @property
    def text(self) -> str:
        opening = {"approve": ["No signal was raised."], "not_assessed": ["There is nothing here to assess."]}
        return " ".join([*opening.get(self.decision, []), *(flag.text for flag in self.flags), *self.remarks])


def task(reviewer: Reviewer, case: Case) -> Task[ReviewerOutput]:
    findings = _findings(reviewer, case)
    by_rules = _opinion(reviewer, findings.decision, findings.flags, findings.text)
    signals = {"decision": findings.decision, "flags": by_rules["flags"], "remarks": findings.remarks}
    return Task(
        reviewer.name,
        reviewer.prompt,
        lambda: by_rules,
        lambda attempt: _by_model(reviewer, case, findings, attempt),
        [tool_call("compute_signals", signals)],
    )


def opinion_in(output: ReviewerOutput) -> Opinion:
    return Opinion.model_validate(output, extra="ignore")


def _findings(reviewer: Reviewer, case: Case) -> _Findings:
    if reviewer.needs and not any(name in case.view.fields for name in reviewer.needs):
        return _Findings("not_assessed", (), ())
    signals = [signal for name in reviewer.signals for signal in SIGNALS[name](case)]
    flags = [signal for signal in signals if isinstance(signal, Flag)]
    remarks = [signal for signal in signals if isinstance(signal, str)]
    verdicts: list[Verdict] = ["flag"] if flags else []
    unchecked: dict[str, None] = {}
    evaluation = case.evaluation
    for threshold in reviewer.thresholds:
        if threshold.currency not in (None, evaluation.currency):
            continue
        name = threshold.limit.fact
        is_foreign = declaration_of(name).unit == "money" and not (
            threshold.currency or evaluation.in_policy_currency
        )
        outcome = threshold.limit.outcome(None if is_foreign else _fact(case, name))
        if outcome == "unknown":
            unchecked[declaration_of(name).label] = None
        elif outcome == "met":
            flag = _flag_for(threshold, case)
            if reviewer.packaged_thresholds and name in facts_limited_by_tier(evaluation):
                # It names no threshold, since a model that is shown one takes it for the lender's.
                shown = f"The {declaration_of(name).label} is {case.trace.describe(name)}"
                remarks.append(f"{shown}. The lender's policy allows that, so it is no cause for a flag.")
            else:
                flags.append(flag)
                verdicts.append(threshold.decision)
    if unchecked:
        remarks.append(f"Not checked, for lack of data: {', '.join(unchecked)}.")
    return _Findings(strictest([*verdicts, "approve"]), tuple(flags), tuple(remarks))


def _fact(case: Case, name: str) -> Fact | None:
    """An attribute that the policy declares is known by its name alone."""
    own = name.removeprefix(ATTRIBUTE_PREFIX)
    return case.evaluation.facts.get(own if case.evaluation.loan.is_own_fact(own) else name)


def _flag_for(threshold: Threshold, case: Case) -> Flag:
    name, declared = threshold.limit.fact, declaration_of(threshold.limit.fact)
    value = describe(name, _fact(case, name), [threshold.limit.threshold])
    text = f"The {declared.label} is {value}, which trips {threshold.rule.strip()}."
    return Flag.model_validate(
        {"code": threshold.reason or declared.reason, "text": text, "fields": [name], "source": "rules"}
    )


def _by_model(reviewer: Reviewer, case: Case, findings: _Findings, attempt: Attempt) -> ReviewerOutput:
    known = [name for name in reviewer.fields if name in case.view.fields]
    choices = _open_choices(findings.decision, can_cite=bool(known))
    data = delimited(
        application=case.view.lines(known),
        notes=case.view.fields["notes"] if "notes" in known else None,
        signals=case.view.censored(findings.text),
    )
    schema = with_field(schema_of(PanelOpinion), "decision", one_of(*choices))
    schema = with_field(
        schema, "concern_fields", {"type": "array", "items": one_of(*known or reviewer.fields), "maxItems": 3}
    )
    shape = _SHAPE.format(choices=" or ".join(choices))
    answer = attempt.ask(f"{shape}\n{data}", PanelOpinion, live=["analysis"], schema=schema)
    check_figures([answer.analysis], f"{data} {reviewer.prompt.body}", USE_NO_FIGURES)
    if answer.decision not in choices:
        # More lenient than the signals. Its words would sit badly beside the decision, so they go too.
        by_rules = _opinion(reviewer, findings.decision, findings.flags, findings.text)
        return {**by_rules, "source": "rules", "overruled": answer.decision}
    flags = findings.flags
    if answer.decision != findings.decision:
        # A concern is never dropped for citing nothing: it then rests on all that the reviewer saw.
        cited = tuple(dict.fromkeys(name for name in answer.concern_fields if name in known) or known)
        flags += (Flag(code="model_concern", text=answer.analysis, fields=cited, source="model"),)
    return _opinion(reviewer, answer.decision, flags, answer.analysis)


def _open_choices(by_signals: Verdict, can_cite: bool) -> list[Verdict]:
    """The signals' own verdict, then the stricter ones."""
    if by_signals == "not_assessed" or not can_cite:
        return [by_signals]
    return list(STRICTEST_FIRST[STRICTEST_FIRST.index(by_signals) :: -1])


def _opinion(reviewer: Reviewer, decision: Verdict, flags: tuple[Flag, ...], analysis: str) -> ReviewerOutput:
    listed = [flag.model_dump(mode="json") for flag in flags]
    return {"reviewer": reviewer.name, "decision": decision, "flags": listed, "analysis": analysis}
