"""One panel reviewer. It sees the application and its own signals, and never another agent's output."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, NotRequired

from pydantic import BeforeValidator

from loandesk.agents.attempts import AgentOutput, Attempt, Fault, Task, tool_call
from loandesk.agents.panel.reviewer_file import Reviewer, Threshold
from loandesk.agents.panel.signals import SIGNALS
from loandesk.agents.quality import LooseProse, ModelAnswer, with_doubts_noted
from loandesk.agents.review.case import Case
from loandesk.agents.view import delimited
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.describing import describe
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX, Fact
from loandesk.domain.policy.coverage import facts_limited_by_tier
from loandesk.domain.review.panel import STRICTEST_FIRST, Flag, Opinion, Verdict, strictest
from loandesk.domain.values import Json
from loandesk.llm.structured import one_of, schema_of, with_field
from loandesk.reading.protected_traits import mentions_protected_trait

# A lender's file gives the stance. The shape of the answer is ours, so it can't be left out.
_SHAPE = """Reply with one JSON object:
- analysis: one or two sentences, using only the figures given
- decision: {choices}
- concern_fields: the fields behind a concern of your own, or []"""
_NO_PROTECTED_TRAIT = (
    "No concern may rest on a protected trait, or on income being from a pension, benefits or part-time "
    "work. If a concern remains without that, state it alone."
)
_STILL_STANDS = "The concern that was raised in the review before this one still stands."
_NO_WORDS = "The reviewer raised a concern, and gave no reason."


class PanelOpinion(ModelAnswer):
    analysis: LooseProse = ""
    decision: Annotated[Verdict, BeforeValidator(lambda given: str(given).strip().lower())]
    concern_fields: Any = None  # a list, but a concern is not lost for giving anything else


class ReviewerOutput(AgentOutput):
    reviewer: str
    decision: Verdict
    flags: list[Json]
    analysis: str
    overruled: NotRequired[Verdict]  # what the model said, if the signals or the law didn't allow it


@dataclass(frozen=True)
class _Signals:
    decision: Verdict
    flags: tuple[Flag, ...]
    remarks: tuple[str, ...]

    @property
    def text(self) -> str:
        opening = {"approve": ["No signal was raised."], "not_assessed": ["There is nothing here to assess."]}
        return " ".join([*opening.get(self.decision, []), *(flag.text for flag in self.flags), *self.remarks])


def task(reviewer: Reviewer, case: Case) -> Task[ReviewerOutput]:
    found = _signals(reviewer, case)
    by_rules = _opinion(reviewer, found.decision, found.flags, found.text)
    signals = {"decision": found.decision, "flags": by_rules["flags"], "remarks": found.remarks}
    known = [name for name in reviewer.fields if name in case.view.fields]
    choices = _open_choices(found.decision, can_cite=bool(known))
    earlier = next((each for each in case.earlier.opinions if each.reviewer == reviewer.name), None)
    if earlier and "notes" in known:  # the notes are the same, so confirming a fact settles nothing in them
        kept = tuple(flag for flag in earlier.flags if flag.source == "model")
        choices = [strictest([found.decision, earlier.decision])]
        by_rules = _opinion(reviewer, choices[0], found.flags + kept, _STILL_STANDS)
    return Task(
        reviewer.name,
        reviewer.prompt,
        lambda: by_rules,
        partial(_by_model, reviewer, case, found, known, choices) if len(choices) > 1 else None,
        [tool_call("compute_signals", signals)],
        only_writes=True,
    )


def opinion_in(output: ReviewerOutput) -> Opinion:
    return Opinion.model_validate(output, extra="ignore")


def _signals(reviewer: Reviewer, case: Case) -> _Signals:
    if reviewer.needs and not any(name in case.view.fields for name in reviewer.needs):
        return _Signals("not_assessed", (), ())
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
    return _Signals(strictest([*verdicts, "approve"]), tuple(flags), tuple(remarks))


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


def _by_model(
    reviewer: Reviewer,
    case: Case,
    found: _Signals,
    known: list[str],
    choices: list[Verdict],
    attempt: Attempt,
) -> ReviewerOutput:
    data = delimited(
        application=case.view.lines(known),
        notes=case.view.fields["notes"] if "notes" in known else None,
        signals=case.view.censored(found.text),
    )
    schema = with_field(schema_of(PanelOpinion), "decision", one_of(*choices))
    schema = with_field(schema, "concern_fields", {"type": "array", "items": one_of(*known), "maxItems": 3})
    shape = _SHAPE.format(choices=" or ".join(choices))
    answer = attempt.ask(f"{shape}\n{data}", PanelOpinion, live=["analysis"], schema=schema)
    is_own_concern = answer.decision in choices[1:]
    is_unlawful = is_own_concern and mentions_protected_trait(answer.analysis)
    if is_unlawful and attempt.number == 1:
        raise Fault(_NO_PROTECTED_TRAIT)
    if is_unlawful or answer.decision not in choices:
        # Its words would sit badly beside the signals' decision, so they go too.
        by_rules = _opinion(reviewer, found.decision, found.flags, found.text)
        return {**by_rules, "source": "rules", "overruled": answer.decision}
    untraced = case.view.doubtful_figures([answer.analysis], f"{data}\n{reviewer.prompt.body}")
    flags, analysis = found.flags, answer.analysis or (_NO_WORDS if is_own_concern else found.text)
    if is_own_concern:
        # A concern is never dropped for citing nothing: it then rests on all that the reviewer saw.
        named = answer.concern_fields if isinstance(answer.concern_fields, list) else ()
        cited = tuple(dict.fromkeys(name for name in named if name in known) or known)
        text = with_doubts_noted(analysis, untraced)
        flags += (Flag(code="model_concern", text=text, fields=cited, source="model"),)
    opinion = _opinion(reviewer, answer.decision, flags, analysis)
    return (
        {**opinion, "untraced_figures": untraced} if answer.analysis else {**opinion, "prose_by_rules": True}
    )


def _open_choices(by_signals: Verdict, can_cite: bool) -> list[Verdict]:
    """The signals' own verdict, then the stricter ones."""
    if by_signals == "not_assessed" or not can_cite:
        return [by_signals]
    return list(STRICTEST_FIRST[STRICTEST_FIRST.index(by_signals) :: -1])


def _opinion(reviewer: Reviewer, decision: Verdict, flags: tuple[Flag, ...], analysis: str) -> ReviewerOutput:
    listed = [flag.model_dump(mode="json") for flag in flags]
    return {"reviewer": reviewer.name, "decision": decision, "flags": listed, "analysis": analysis}
