"""Bounds the statements in a file, since some banks write one for each day."""

from loandesk.documents.bank_files.refusals import too_many
from loandesk.domain.documents.statements import Statement

_KEPT_APART = 24
MAX_STATEMENTS = 50


def fewer_statements(statements: list[Statement]) -> list[Statement]:
    if len(statements) <= _KEPT_APART:
        return statements
    runs: list[list[Statement]] = []
    latest: dict[tuple[str | None, str | None], list[Statement]] = {}
    for each in sorted(statements, key=lambda each: each.last_day.toordinal() if each.last_day else 0):
        key = each.account, each.currency
        if key not in latest or not _follows(latest[key][-1], each):
            latest[key] = []
            runs.append(latest[key])
        latest[key].append(each)
    if len(runs) > MAX_STATEMENTS:
        raise too_many(f"{MAX_STATEMENTS} separate statements")
    return [_as_one(run) for run in runs]


def _follows(earlier: Statement, later: Statement) -> bool:
    """One that doesn't add up stays apart, so that it is still found."""
    if not (earlier.closing_balance and later.opening_balance and earlier.last_day and later.first_day):
        return False
    meet = earlier.closing_balance.value == later.opening_balance.value
    return meet and earlier.last_day <= later.first_day and bool(earlier.adds_up and later.adds_up)


def _as_one(run: list[Statement]) -> Statement:
    return run[0].model_copy(
        update={
            "period_end": run[-1].last_day,
            "closing_balance": run[-1].closing_balance,
            "transactions": tuple(each for statement in run for each in statement.transactions),
        }
    )
