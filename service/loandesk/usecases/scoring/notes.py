"""Scores the reading of the years of stable income from notes."""

from collections.abc import Mapping

from loandesk.agents.review.case import Case
from loandesk.domain.review.notes_effect import TENURE
from loandesk.domain.values import Frozen
from loandesk.importing.labelled import LabelledNote
from loandesk.services import Services
from loandesk.usecases.scoring.cases import case_with, read
from loandesk.usecases.scoring.running import OnProgress, answer_each
from loandesk.usecases.scoring.scores import Extra, Miss, MissKind, Score, extra_of

TOLERANCE_YEARS = 0.05


class Tenures(Frozen):
    right: int
    wrong: int
    invented: int


class NotesScore(Tenures, Score):
    misses: list[Miss]
    stated: int
    unstated: int
    quoted_by_model: int
    only_proposed: int  # right or not, these wait for a person
    lost: int  # the rules alone read these rightly, and the model cast doubt on them
    rules: Tenures
    extra: Extra | None


def score_notes(services: Services, notes: Mapping[int, LabelledNote], on_progress: OnProgress) -> NotesScore:
    cases = {line: case_with(services, note.text, tenure_on_record=False) for line, note in notes.items()}
    readings, score = answer_each(services, cases, read, on_progress)
    configured = {line: each.as_configured for line, each in readings.items()}
    misses = _misses(notes, configured)
    rules_misses = _misses(notes, {line: each.by_rules for line, each in readings.items()})
    stated = {line for line, note in notes.items() if note.stable_income_years is not None}
    right, rules_right = (stated - {miss.line for miss in each} for each in (misses, rules_misses))
    return NotesScore(
        **dict(score),
        **dict(_tenures(right, misses)),
        misses=misses,
        stated=len(stated),
        unstated=len(notes) - len(stated),
        quoted_by_model=sum(TENURE in each.facts_quoted for each in readings.values()),
        only_proposed=sum(_proposed(case) is not None for case in configured.values()),
        lost=len(rules_right - right),
        rules=_tenures(rules_right, rules_misses),
        extra=extra_of(score, len(right - rules_right)),
    )


def _tenures(right: set[int], misses: list[Miss]) -> Tenures:
    kinds = [miss.kind for miss in misses]
    return Tenures(right=len(right), wrong=kinds.count("wrong"), invented=kinds.count("invented"))


def _misses(notes: Mapping[int, LabelledNote], cases: Mapping[int, Case]) -> list[Miss]:
    misses = []
    for line, note in notes.items():
        expected, in_use = note.stable_income_years, cases[line].evidence.get(TENURE)
        found = float(in_use.low) if in_use else _proposed(cases[line])
        if kind := _kind_of_miss(expected, found):
            misses.append(Miss(line=line, kind=kind, expected=expected, found=found, text=note.text))
    return misses


def _proposed(case: Case) -> float | None:
    return next((each.value for each in case.notes.proposed if each.fact == TENURE), None)


def _kind_of_miss(expected: float | None, found: float | None) -> MissKind | None:
    if expected is None:
        return None if found is None else "invented"
    if found is None:
        return "missed"
    return "wrong" if abs(found - expected) > TOLERANCE_YEARS + 1e-9 else None
