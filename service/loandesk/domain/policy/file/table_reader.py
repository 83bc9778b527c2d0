"""Reads a table's inputs, cells and values."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from loandesk.domain.application.given import choice_key, yes_or_no
from loandesk.domain.application.quantities import means_no_value
from loandesk.domain.application.ranges import UNBOUNDED, Quantity, Range, between
from loandesk.domain.policy.expressions import units
from loandesk.domain.policy.expressions.builder import SIGNS, UnknownName, is_missing, literal, word_value
from loandesk.domain.policy.expressions.expression import Expression, in_policy_currency
from loandesk.domain.policy.expressions.syntax import Syntax, parse, unit_written_in
from loandesk.domain.policy.file.names import Names, on_line
from loandesk.domain.policy.file.shape import MAX_TABLE_ROWS, TableShape
from loandesk.domain.policy.tables import Cell, Column, Row, Table

_ANYTHING = ("-", "–", "—")


def read_table(
    given: TableShape, names: Names, line_of: Callable[..., int], whole_numbers: Callable[[Expression], bool]
) -> Table:
    """`line_of` takes a place inside the table. Raises Fault."""
    with on_line(line_of("inputs")):
        inputs = [_input(names.expression(text)) for text in given.inputs]
    across: list[list[Any]] = [[heading] for heading in given.columns] if given.columns else [[]]
    down = len(inputs) - len(across[0])
    with on_line(line_of("columns")):
        headings = [_cells(inputs[down:], heading) for heading in across]
    with on_line(line_of("rows")):
        if len(given.rows) * len(across) > MAX_TABLE_ROWS:
            raise ValueError(f"a table may hold at most {MAX_TABLE_ROWS:,} values")
    names.allowance.spend(len(given.rows) * len(across) * len(inputs))
    rows: list[Row] = []
    for index, written in enumerate(given.rows):
        with on_line(line_of("rows", index)):
            _check_length(written, down, len(across))
            cells = _cells(inputs[:down], written[:down])
            for heading, more, value in zip(across, headings, written[down:], strict=True):
                texts = tuple(map(_as_written, [*written[:down], *heading]))
                rows.append(Row(index + 1, texts, cells + more, _value(value, names)))
    with on_line(line_of("rows")):
        values = units.alike([row.value for row in rows], "values of one table")
    columns = (
        Column(each, [row.cells[place] for row in rows], whole_numbers(each))
        for place, each in enumerate(inputs)
    )
    return Table(
        tuple(columns), tuple(row._replace(value=value) for row, value in zip(rows, values, strict=True))
    )


def _input(expression: Expression) -> Expression:
    return in_policy_currency(expression) if expression.kind == "money" else expression


def _check_length(row: Sequence[object], cells: int, values: int) -> None:
    if len(row) != cells + values:
        wanted = f"a cell for each input{' but the last' if values > 1 else ''}, and then "
        wanted += f"{values} values" if values > 1 else "the value"
        raise ValueError(
            f"this row has {len(row)} items and needs {cells + values}: {wanted}; "
            "put an item that holds a comma in quotes"
        )


def _as_written(cell: Any) -> str:
    return ", ".join(map(str, cell)) if isinstance(cell, list) else cell


def _value(written: object, names: Names) -> Expression:
    if not isinstance(written, str) or written in _ANYTHING or means_no_value(written):
        raise ValueError("a row must end in its value; write `unknown` where there is none")
    try:
        return names.expression(written)
    except UnknownName:
        if not written.isidentifier():
            raise
        return word_value(written)  # such as a grade


def _cells(inputs: Sequence[Expression], written: Sequence[object]) -> tuple[Cell, ...]:
    return tuple(_cell(input_, cell) for input_, cell in zip(inputs, written, strict=True))


def _cell(input_: Expression, written: object) -> Cell:
    texts: list[Any] = written if isinstance(written, list) else [written]
    if not texts or not all(isinstance(text, str) and text.strip() for text in texts):
        raise ValueError('a cell is empty, or is no text; write "-" to match anything')
    if written in _ANYTHING:
        return "anything"
    if written == "missing" and written not in input_.choices:
        is_missing(input_.operands[0] if input_.kind == "money" else input_)
        return "missing"
    read = _words if input_.is_word else _numbers
    return tuple(value for text in texts for value in read(input_, " ".join(text.split())))


def _words(input_: Expression, text: str) -> Sequence[bool | str]:
    if input_.kind == "yes_no":
        if (answer := yes_or_no(text)) is None:
            raise ValueError(f"{text[:80]} is not a value of {input_.text}; write true or false")
        return [answer]
    if text.startswith("!=") and input_.choices:
        left_out = _words(input_, text[2:])
        return [choice for choice in input_.choices if choice not in left_out]
    if text.startswith(("!", "<", ">")):
        raise ValueError(f"{text[:80]} is not a value of {input_.text}; list the values that match")
    text = text.lstrip("= ").removeprefix("in [").strip("[]")
    listed = [text] if choice_key(text) in map(choice_key, input_.choices) else text.split(",")
    return [str(units.among(input_, word_value(word.strip(" '\""))).constant) for word in listed]


def _numbers(input_: Expression, text: str) -> Sequence[Quantity]:
    tree: Any = parse(text, "cell")
    rule, parts = tree.data, tree.children
    if rule == "dashed":  # "680-729" and "730+", as rate sheets print them
        rule, parts = "band", [None, parts[0], None, parts[1]]
    elif rule == "or_more":
        rule, parts = "limited", [">=", *parts]
    match rule, parts:
        case "limited", [sign, limit]:
            number = _number(input_, limit)
            below, above = Range(-UNBOUNDED, number, False, True), Range(number, UNBOUNDED, True)
            matching: dict[str, list[Quantity]] = {
                "<": [below], "<=": [replace(below, high_exclusive=False)], "==": [number],
                ">": [above], ">=": [replace(above, low_exclusive=False)], "!=": [below, above],
            }  # fmt: skip
            return matching[SIGNS[sign]]
        case "band", [over, first, under, last]:
            # In "30..75 lakh", the unit is that of both.
            unit = unit_written_in(last.children[0]) if last.data == "number" else ""
            low, high = (
                (_number(input_, first, unit), int(over == ">")),
                (_number(input_, last), -(under == "<")),
            )
            if SIGNS[over or ">"] not in (">", ">=") or SIGNS[under or "<"] not in ("<", "<=") or low > high:
                raise ValueError(f'{text[:80]} must run from low to high, as in "680..729" or ">80%..90%"')
            return [between(low, high)]
    return [_number(input_, each) for each in tree.children]


def _number(input_: Expression, tree: Syntax, unit: str = "") -> Decimal:
    child: Any = tree.children[0]
    if tree.data == "negative":
        return -_number(input_, child, unit)
    takes_unit = tree.data == "number" and not unit_written_in(child)
    written = literal(tree.data, f"{child} {unit}".strip() if takes_unit else child)
    converted = units.converted_to(written, "number" if input_.kind in ("bare", "product") else input_.kind)
    if converted is None or converted.number is None:
        kinds = units.KIND_NAMES
        raise ValueError(
            f"{input_.text} is {kinds[input_.kind]}, but {written.text} is {kinds[written.kind]}"
        )
    # An attribute has no unit of its own, so it is held as percentages are given.
    return written.number if input_.kind == "bare" and written.number is not None else converted.number
