"""The kinds of text that people give for a notice. A blank one counts as not given."""

from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from loandesk.domain.values import Frozen, Storable

MAX_LINE = 200
MAX_PASSAGE = 500
MAX_PARAGRAPHS = 5000


def one_line(text: str) -> str:
    return " ".join(text.split())


def mistake(file: str, line: int, detail: str) -> str:
    return f"{file}, line {line}: {detail}{'' if detail.endswith(('.', '?')) else '.'}"


def _lines(text: str) -> str:
    return "\n".join(map(one_line, text.strip().splitlines()))


_NoneIfBlank = AfterValidator(lambda text: text or None)
GivenLine = Annotated[str, StringConstraints(max_length=MAX_LINE), Storable, AfterValidator(one_line)]
Line = Annotated[GivenLine | None, _NoneIfBlank]
Passage = Annotated[
    Annotated[str, StringConstraints(max_length=MAX_PASSAGE), Storable, AfterValidator(_lines)] | None,
    _NoneIfBlank,
]
Paragraphs = Annotated[
    Annotated[str, StringConstraints(max_length=MAX_PARAGRAPHS), Storable, AfterValidator(_lines)] | None,
    _NoneIfBlank,
]


class Contact(Frozen):
    name: Line = None
    address: Passage = None
    phone: Line = None

    def __bool__(self) -> bool:
        return any(given for _, given in self)
