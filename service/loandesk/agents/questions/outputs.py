"""What a run of the policy gives besides a tier: its outputs, stipulations, and the rows that matched."""

from collections.abc import Iterator

from loandesk.agents.questions.wording import bounded
from loandesk.agents.review.case import Case
from loandesk.domain.policy.tables import Table
from loandesk.domain.policy.trace import TableMatch
from loandesk.domain.review.scenarios.wording import listed, value_shown


def outputs_of(case: Case) -> Iterator[str]:
    if told := [f"the {case.trace.label(name)} is {value}" for name, value in _outputs(case).items()]:
        unearned = "" if case.evaluation.tier else ", though no tier is met"
        yield f"By the policy's outputs{unearned}, {listed(bounded(told))}."


def stipulations_of(case: Case) -> Iterator[str]:
    if texts := _stipulations(case):
        yield f"Stipulations: {'; '.join(bounded(texts))}."


def workings_of(case: Case) -> list[str]:
    """The row that each table matched, and what each formula comes to."""
    loan, withheld = case.evaluation.loan, case.view.withheld
    formulas = [
        f"The {case.trace.label(name)} is {value_shown(case.evaluation, name)}."
        for name, body in loan.definitions.items()
        if name in loan.used and name not in loan.outputs and not isinstance(body, Table)
        if not withheld.value([name])
    ]
    rows = [_row(case, match) for match in case.trace.tables if not withheld.value([match.table])]
    return bounded([*rows, *formulas])


def not_shown(case: Case) -> Iterator[str]:
    """Said whether or not a hidden stipulation applies, so that saying it tells nothing."""
    loan = case.evaluation.loan
    names = [*loan.outputs, *(name for each in loan.stipulations if each.when for name in each.when.names)]
    if case.view.withheld.value(names):
        yield "Some outputs or stipulations rest on age, and only the review's page shows them."


def changes_between(before: Case, after: Case) -> Iterator[str]:
    were, will_be = _outputs(before), _outputs(after)
    moved = [
        f"the {after.trace.label(name)} would be {value} (now {were.get(name, 'not shown')})"
        for name, value in will_be.items()
        if value != were.get(name)
    ]
    if moved:
        unearned = "" if after.evaluation.tier else ", though no tier would be met"
        yield f"By the policy's outputs{unearned}, {listed(bounded(moved))}."
    now, then = _stipulations(before), _stipulations(after)
    if added := [text for text in then if text not in now]:
        yield f"Stipulations added: {'; '.join(bounded(added))}."
    if dropped := [text for text in now if text not in then and not _is_hidden(after, text)]:
        yield f"Stipulations dropped: {'; '.join(bounded(dropped))}."


def unchanged_outputs(before: Case, after: Case) -> Iterator[str]:
    if _outputs(before) == _outputs(after):
        yield from (f"{text.removesuffix('.')}, as now." for text in outputs_of(after))


def _outputs(case: Case) -> dict[str, str]:
    names = case.evaluation.loan.outputs
    return {
        name: value_shown(case.evaluation, name) for name in names if not case.view.withheld.value([name])
    }


def _stipulations(case: Case) -> list[str]:
    texts = (each.text.rstrip(".") for each in case.evaluation.stipulations)
    return [text for text in texts if not _is_hidden(case, text)]


def _is_hidden(case: Case, text: str) -> bool:
    return any(
        each.when and each.text.rstrip(".") == text and case.view.withheld.value(each.when.names)
        for each in case.evaluation.loan.stipulations
    )


def _row(case: Case, match: TableMatch) -> str:
    inputs = listed([f"{each.label} {each.value}" for each in match.inputs])
    if match.row:
        found = f"row {match.row} matches ({', '.join(match.cells)})"
    elif match.possible_rows:
        found = f"the rows that may match are {listed([str(row) for row in match.possible_rows[:20]])}"
    else:
        found = "no row matches"
    value = value_shown(case.evaluation, match.table)
    return f"In the {match.label} table, for {inputs}, {found}, so it is {value}."
