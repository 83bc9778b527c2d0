"""Scores which notes hold an application that would otherwise be approved."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal

from loandesk.agents.review.case import Case
from loandesk.domain.review.findings import Finding
from loandesk.domain.values import Frozen
from loandesk.importing.labelled import ConcernLabel, LabelledConcern
from loandesk.services import Services
from loandesk.usecases.scoring.cases import case_with, read, result_of
from loandesk.usecases.scoring.running import OnProgress, answer_each
from loandesk.usecases.scoring.scores import Extra, Score, extra_of


class ByLabel(Frozen):
    concern: int = 0
    clear: int = 0
    protected: int = 0


class ConcernMiss(Frozen):
    line: int
    kind: Literal["missed", "held_wrongly"]
    label: ConcernLabel
    text: str
    findings: list[Finding]  # the concerns that held it
    set_aside: list[str]  # why code refused each thing that it did


class ConcernsScore(Score):
    misses: list[ConcernMiss]  # the model's, or with no model the rules'
    notes: ByLabel
    held_by_rules: ByLabel
    held_with_model: ByLabel | None
    extra: Extra | None


def score_concerns(
    services: Services, notes: Mapping[int, LabelledConcern], on_progress: OnProgress
) -> ConcernsScore:
    cases = {line: case_with(services, note.text, tenure_on_record=True) for line, note in notes.items()}
    readings, score = answer_each(services, cases, read, on_progress)
    by_rules = {line for line, each in readings.items() if _is_held(each.by_rules)}
    held = {line for line, each in readings.items() if _is_held(each.as_configured)}

    def counted(lines: Iterable[int]) -> ByLabel:
        return ByLabel.model_validate(Counter(notes[line].label for line in lines))

    misses = [
        ConcernMiss(
            line=line,
            kind="held_wrongly" if line in held else "missed",
            label=note.label,
            text=note.text,
            findings=readings[line].as_configured.reading.concerns,
            set_aside=[each["why"] for each in readings[line].set_aside],
        )
        for line, note in notes.items()
        if (line in held) != (note.label == "concern")
    ]
    return ConcernsScore(
        **dict(score),
        misses=misses,
        notes=counted(notes),
        held_by_rules=counted(by_rules),
        held_with_model=counted(held) if score.model else None,
        extra=extra_of(score, counted(held - by_rules).concern),
    )


def _is_held(case: Case) -> bool:
    return result_of(case).recommendation != "approve"
