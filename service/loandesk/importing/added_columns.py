"""Vets the columns that were recognised unasked and that the first release left unread.

Files that have them imported before, so a fault in one leaves the column unused, and stops nothing.
"""

from collections.abc import Callable
from contextlib import suppress

from loandesk.domain.application.given import own_value
from loandesk.importing.body import Body
from loandesk.importing.grid import Cell
from loandesk.importing.readings import BadCell, Readings
from loandesk.importing.sources import Source


def vet_added(
    body: Body, sources: list[Source], on_progress: Callable[[int], None]
) -> tuple[list[Source], list[str]]:
    """The sources that can be read, and warnings about the others."""
    choices = {s.field: s.style.fact for s in sources if s.style.fact and s.style.fact.choices}
    waiting = {s.field: Readings(s) for s in sources if s.is_optional or s.field in choices}
    binding = [Readings(source) for source in sources if not source.is_optional]
    warnings: list[str] = []
    unused = set()
    for count, (number, cells) in enumerate(body if waiting else (), 1):
        if not isinstance(cells, list):
            continue
        for field, readings in tuple(waiting.items()):
            source = readings.source
            try:
                value = readings[readings.pick(cells)]
            except BadCell as bad:
                if _is_good(cells, binding):  # a row that is rejected anyway says nothing of the column
                    unused.add(waiting.pop(field).source.field)
                    warnings.append(
                        f"{source.name} is not read, because in row {number} it {bad.detail}. Correct the "
                        f"file, or add {source.with_options()} under `columns` in the map to read it and "
                        "reject such rows."
                    )
                continue
            if field in choices and value is not None and own_value(choices[field], value) is None:
                del choices[field]
                warnings.append(
                    f"{source.name} has values that the policy doesn't list, first in row {number}. "
                    "They count as unknown."
                )
        on_progress(count)
    return [source for source in sources if source.field not in unused], warnings


def _is_good(cells: list[Cell], binding: list[Readings]) -> bool:
    with suppress(BadCell):
        for readings in binding:
            readings[readings.pick(cells)]
        return True
    return False
