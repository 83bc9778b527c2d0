"""Parses an expression's text by `grammar.lark`, and says where it goes wrong."""

import re
from decimal import Decimal
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from loandesk.domain.policy.expressions.expression import Kind
from loandesk.domain.policy.limits import read_digits

MAX_CHARACTERS = 1000
KEYWORDS = frozenset({"and", "or", "not", "in", "is", "missing", "true", "false", "unknown"})

Syntax = Tree[Token]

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
def _parser() -> Lark:
    grammar = files(__package__).joinpath("grammar.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", start=["expression", "cell"], propagate_positions=True)


@lru_cache(maxsize=2048)
def parse(text: str, start: Literal["expression", "cell"] = "expression") -> Syntax:
    """Raises ValueError. The text has single spaces only."""
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"an expression may be at most {MAX_CHARACTERS:,} characters long; use a formula")
    try:
        tree = _parser().parse(text, start)
    except (UnexpectedCharacters, UnexpectedToken) as error:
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
    for part in tree.iter_subtrees():
        if part.data in ("call", "list"):
            for token in part.scan_values(
                lambda each: isinstance(each, Token) and each.type == "NUMBER" and "," in each
            ):
                raise ValueError(
                    f"{token} could be one number or several; "
                    f"inside brackets write {token.replace(',', '_')}, or put a space after each comma"
                )


def _why_unreadable(text: str, error: UnexpectedCharacters | UnexpectedToken) -> str:
    if text.count("(") != text.count(")") or text.count("[") != text.count("]"):
        return (
            f"the brackets in {text[:80]} don't pair up; if it stands inside [ ] or {{ }}, put it in quotes"
        )
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        return f"{text[:80]} ends too soon" if text else "the expression is empty"
    at = error.pos_in_stream or 0
    found = str(error.token) if isinstance(error, UnexpectedToken) else error.char
    hint = "look for a missing operator, or a name with a space in it"
    if isinstance(error, UnexpectedCharacters):
        hint = "an expression has + - * /, comparisons, and, or, not, in and is missing"
    elif error.token.type == "COMPARISON":
        hint = "compare with >=, >, <=, <, == or !=, and join two comparisons with `and`"
    elif error.token.type in ("LPAR", "NAME") and text[:at].rstrip().lower().endswith(" in"):
        hint = "write a list in square brackets: in [a, b]"
    elif text[:at].rstrip().lower().endswith((" is", " is not")):
        hint = "`is` goes only with `missing`; compare with == or !="
    place = f"after `{text[:at].rstrip()[-40:]}`" if at else "at the start"
    return f"`{found[:40]}` can't be read {place}; {hint}"
