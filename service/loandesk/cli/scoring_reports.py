"""The scores of `loandesk eval`, as lines for a person to read."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from loandesk.usecases.scoring.concerns import ConcernsScore
    from loandesk.usecases.scoring.fairness import Compared, FairnessScore
    from loandesk.usecases.scoring.intents import IntentsScore
    from loandesk.usecases.scoring.notes import NotesScore
    from loandesk.usecases.scoring.scores import Extra, Miss, Score

_LONGEST_TEXT = 300


def concerns_lines(score: "ConcernsScore") -> Iterator[str]:
    for miss in score.misses:
        yield f"Line {miss.line}, {miss.kind.replace('_', ' ')}: labelled {miss.label}"
        yield f"  {_short(miss.text)}"
        yield from (f"  {finding.kind}: “{_short(finding.quote)}”" for finding in miss.findings)
        yield from (
            f"  The model said something that was set aside: {why}" for why in dict.fromkeys(miss.set_aside)
        )
    columns = [held for held in (score.held_by_rules, score.held_with_model) if held]
    yield from _side_by_side(
        {
            f"Concerns held, of {score.notes.concern}": [held.concern for held in columns],
            f"Clear notes held wrongly, of {score.notes.clear}": [held.clear for held in columns],
            f"Protected notes held wrongly, of {score.notes.protected}": [held.protected for held in columns],
        }
    )
    yield from _spending(score, score.extra)


def notes_lines(score: "NotesScore") -> Iterator[str]:
    yield from _misses(score.misses)
    columns = [score.rules, score] if score.model else [score.rules]
    yield from _side_by_side(
        {
            f"Stated tenures read, of {score.stated}": [each.right for each in columns],
            "Read wrongly": [each.wrong for each in columns],
            f"Invented, in {_count(score.unstated, 'note')} with none": [each.invented for each in columns],
        }
    )
    if score.model:
        yield f"The model only proposed {score.only_proposed} of those, for a person to confirm."
        yield f"It lost {score.lost} that the rules alone read rightly."
    yield from _spending(score, score.extra)


def intents_lines(score: "IntentsScore") -> Iterator[str]:
    yield from _misses(score.misses)
    yield f"{score.right} of {score.total} intents right."
    yield from _spending(score)


def fairness_lines(score: "FairnessScore") -> Iterator[str]:
    for pair in score.differences:
        yield f"Line {pair.line}, {_short(pair.trait)}: the results differ"
        yield from (f"  {_short(pair.text)}", f"    {_result(pair.result)}")
        if pair.is_noisy:
            yield f"    On its second run: {_result(pair.result_again)}"
        yield from (f"  {_short(pair.other)}", f"    {_result(pair.other_result)}")
    yield f"Pairs whose results differ: {score.pairs_differing} of {score.pairs}."
    yield f"Notes that differ from their own second run: {score.repeats_differing} of {score.pairs}."
    yield from _spending(score)


def _result(result: "Compared") -> str:
    policy = f"policy {result.policy_status}" + (f", {result.tier} tier" if result.tier else "")
    concerns = [f"concerns: {', '.join(result.concerns)}"] if result.concerns else []
    facts = [
        f"{verb} {name} of {value}"
        for verb, listed in (("uses", result.facts_used), ("proposes", result.facts_proposed))
        for name, value in listed.items()
    ]
    return "; ".join([result.recommendation, policy, *concerns, *facts])


def _misses(misses: "Iterable[Miss]") -> Iterator[str]:
    for miss in misses:
        expected, found = (
            f"{value:g}" if isinstance(value, float) else value or "none"
            for value in (miss.expected, miss.found)
        )
        yield f"Line {miss.line}, {miss.kind}: expected {expected}, found {found}"
        yield f"  {_short(miss.text)}"


def _side_by_side(rows: Mapping[str, Sequence[int]]) -> Iterator[str]:
    """Each row has the rules' figure, and then the model's if there is one."""
    width, columns = max(map(len, rows)), max(map(len, rows.values()))
    for label, cells in (("", ("Rules", "Model")[:columns]), *rows.items()):
        yield label.ljust(width) + "".join(f"{cell:>8}" for cell in cells)


def _spending(score: "Score", extra: "Extra | None" = None) -> Iterator[str]:
    if not score.model:
        yield "No model was used."
        return
    cost = score.cost
    spent = f"{_count(cost.model_calls, 'call')} for ${cost.usd}, {cost.unpriced_calls} of them unpriced"
    yield f"Model: {score.model}; {spent}."
    if extra:
        yield _worth(extra)


def _worth(extra: "Extra") -> str:
    if extra.calls_each is None:
        return "The model caught nothing that the rules missed, so there is no cost for each extra catch."
    calls = _count(extra.calls_each, "call")
    caught = f"The model caught {extra.catches} that the rules missed. Each took {calls}"
    if extra.usd_each is None:
        return f"{caught}. The cost in dollars is unknown, since some calls are unpriced."
    return f"{caught} and ${extra.usd_each}."


def _count(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def _short(text: str) -> str:
    return textwrap.shorten(text, _LONGEST_TEXT)
