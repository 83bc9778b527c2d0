"""Works out how a column is written: its decimal mark, and whether its dates have the day first."""

from loandesk.domain.errors import FieldError
from loandesk.importing.cell_parsers import Kind
from loandesk.importing.cells import cell_kind
from loandesk.importing.dates import ORDERS, UnclearDate, iso_date
from loandesk.importing.numbers import Mark
from loandesk.importing.sources import Source, ambiguity
from loandesk.importing.survey import Profile

MARKS: tuple[Mark, Mark] = ("point", "comma")


def proven_marks(sources: list[Source], profiles: dict[str, Profile]) -> set[Mark]:
    shapes = [profiles[source.field].shapes for source in sources if source.field in profiles]
    given = {source.given.decimal for source in sources if source.given.decimal}
    return given | {mark for mark in MARKS if any(each[mark] for each in shapes)}


def with_order(source: Source, profile: Profile) -> Source:
    shown = profile.orders - {None}
    order = source.given.order or (shown.pop() if len(shown) == 1 else None)
    return source._replace(style=source.style._replace(order=order))


def about_order(source: Source, profile: Profile) -> FieldError | None:
    for cell in profile.sample():
        try:
            iso_date(str(cell), source.style.order)
        except UnclearDate:
            cause = f"In {source.name}, a date such as 03/04/2026 could have its day or its month first."
            return ambiguity(source.field, cause, *(source.with_options(order=order) for order in ORDERS))
        except ValueError:
            continue
    return None


def decimal_mark(source: Source, profile: Profile, proven_in_file: set[Mark]) -> Mark | None:
    kind = source.kind if source.is_added else cell_kind(source.field)
    shapes = profile.shapes
    point, comma = shapes["point"], shapes["comma"]
    if kind not in ("money", "number"):  # these never reach a thousand
        point, comma = point + shapes["1.234"], comma + shapes["1,234"]
    elif shapes["1.234"] or shapes["1,234"]:
        if not point and not comma:
            return _mark_from_file(kind, shapes["1.234"] > 0, shapes["1,234"] > 0, proven_in_file)
        if min(point, comma) * 9 > max(point, comma):
            return None
    if point == comma > 0:
        return None
    return "comma" if comma > point else "point"


def _mark_from_file(kind: Kind, points: bool, commas: bool, proven: set[Mark]) -> Mark | None:
    """Money seldom has three decimals, so 12,000 is twelve thousand unless the file suggests otherwise."""
    if kind == "number":
        return next(iter(proven)) if len(proven) == 1 else None
    if commas and not points and proven != {"comma"}:
        return "point"
    return "comma" if points and not commas and proven == {"comma"} else None
