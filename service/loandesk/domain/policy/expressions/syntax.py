"""Parses an expression's text by `grammar.lark`, and says where it goes wrong."""

import re
from decimal import Decimal
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, Literal, TypeAlias

from loandesk.domain.policy.expressions.expression import Kind
from loandesk.domain.policy.limits import read_digits

if TYPE_CHECKING:  # lark takes a moment to load, and a policy of format 1 doesn't need it
    from lark import Lark, Token, Tree, UnexpectedInput

MAX_CHARACTERS = 1000
KEYWORDS = frozenset({"and", "or", "not", "in", "is", "missing", "true", "false", "unknown"})

Syntax: TypeAlias = "Tree[Token]"

_NUMBER = re.compile(r"(?P<currency>[$€£₹] ?)?(?P<digits>[0-9.,_]+) ?(?P<unit>%|[a-z]*)")
# The kind of each written unit, and what it multiplies by.
_UNITS: dict[str, tuple[Kind, int]] = {
    "": ("bare", 1),
    "%": ("percent", 1),
    "year": ("years", 1),
    "month": ("months", 1),
    "lakh": ("money", 10**5),
    "crore": ("money", 10**7),
    "time": ("number", 1),
    "x": ("number", 1),
    "point": ("points", 1),
}


@cache
def _parser() -> "Lark":
    from lark import Lark

    grammar = files(__package__).joinpath("grammar.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", start=["expression", "cell"], propagate_positions=True)


@lru_cache(maxsize=2048)
def parse(text: str, start: Literal["expression", "cell"] = "expression") -> Syntax:
    """Raises ValueError. The text has single spaces only."""
    from lark import UnexpectedInput

    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"an expression may be at most {MAX_CHARACTERS:,} characters long; use a formula")
    try:
        tree = _parser().parse(text, start)
    except UnexpectedInput as error:
        if start == "cell":
            raise ValueError(f'{text[:80]} is not a cell; write "-", 48, "<= 48" or "680..729"') from None
        raise ValueError(_why_unreadable(text, error)) from None
    if start == "expression":
        _refuse_commas_in_listed_numbers(tree)
    return tree


def read_number(written: str) -> tuple[Decimal, Kind]:
    """For a NUMBER of the grammar."""
    found = _NUMBER.fullmatch(written.lower())
    assert found
    kind, multiplier = _UNITS[found["unit"].removesuffix("s")]
    if found["currency"] and kind not in ("bare", "money"):
        raise ValueError(f"{written} has two units")
    return read_digits(found["digits"]) * multiplier, "money" if found["currency"] else kind


def unit_written_in(number: str) -> str:
    found = _NUMBER.fullmatch(number.lower())
    return found["unit"] if found else ""


def _refuse_commas_in_listed_numbers(tree: Syntax) -> None:
    for part in (each for each in tree.iter_subtrees() if each.data in ("call", "list")):
        for number in part.find_data("number"):
            if "," in (written := str(number.children[0])):
                raise ValueError(
                    f"{written} could be one number or several; "
                    f"inside brackets write {written.replace(',', '_')}, or put a space after each comma"
                )


def _why_unreadable(text: str, error: "UnexpectedInput") -> str:
    token: Token | None = getattr(error, "token", None)  # None for a character that starts no token
    if text.count("(") != text.count(")") or text.count("[") != text.count("]"):
        return f"the brackets in {text[:80]} don't pair up; inside [ ] or {{ }}, put it in quotes"
    if token is not None and token.type == "$END":
        return f"{text[:80]} ends too soon" if text else "the expression is empty"
    at = error.pos_in_stream or 0
    before = text[:at].rstrip()
    hint = "look for a missing operator, or a name with a space in it"
    if token is None:
        hint = "an expression has + - * /, comparisons, and, or, not, in and is missing"
    elif token.type == "COMPARISON" or token.lower() == "between":
        hint = "compare with >=, >, <=, <, == or !=, and join two comparisons with `and`"
    elif token.type == "NAME" and re.search(r"(?<![\w.])[0-9][0-9_.,]*$", before):
        hint = (
            "write a number in full, as in 400_000 or 0.75%; the units are %, years, months, lakh and crore"
        )
    elif before.lower().endswith(" in"):
        hint = "write a list in square brackets: in [a, b]"
    elif before.lower().endswith((" is", " is not")):
        hint = "`is` goes only with `missing`; compare with == or !="
    place = f"after `{before[-40:]}`" if at else "at the start"
    return f"`{(token or text[at])[:40]}` can't be read {place}; {hint}"
