"""Published policies and saved drafts, as callers send and read them."""

import re
from collections.abc import Iterator
from datetime import datetime
from difflib import SequenceMatcher
from importlib.resources import files
from typing import Literal, NamedTuple, get_args

from pydantic import ConfigDict, Field

from loandesk.domain.values import Frozen

Example = Literal[
    "sample",
    "us-conventional",
    "india-housing",
    "us-auto",
    "us-fha",
    "us-conventional-manual",
    "india-housing-finance",
]
EXAMPLES: tuple[Example, ...] = get_args(Example)
MAX_VERSION = 2**31 - 1
SHORT_POLICY = """\
format: 1
name: Personal loans
loan_types:
  personal:
    tiers:
      - name: standard
        risk_category: medium
        conditions:
          - credit_score >= 660
"""

_CONTEXT_LINES = 3


class NewPolicy(Frozen):
    model_config = ConfigDict(json_schema_extra={"examples": [{"text": SHORT_POLICY}]})

    text: str = Field(strict=True, description="The policy's YAML.")


class PolicyVersion(Frozen):
    version: int
    name: str
    active: bool = Field(description="New reviews use the active version, which is the newest.")
    hash: str = Field(description="SHA-256 of its text.")
    published_by: str
    published_at: datetime


class StoredPolicy(PolicyVersion):
    text: str = Field(description="The YAML, as it was published.")


class PublishedPolicy(StoredPolicy):
    warnings: tuple[str, ...]


class ListedDraft(NamedTuple):
    id: str
    name: str
    based_on: int  # the version that was active when it was saved
    saved_by: str
    saved_at: datetime
    published_as: int | None  # the first version with the same text, from `based_on` on

    @property
    def code(self) -> str:
        return draft_code(self.id)


class Draft(NamedTuple):
    about: ListedDraft
    text: str


class DiffLine(Frozen):
    change: Literal["added", "removed", "same"]
    old_line: int | None
    new_line: int | None
    text: str


class PolicyDiff(Frozen):
    version: int
    against: int
    hunks: list[list[DiffLine]] = Field(description="Each run of changed lines, with those around it.")


def draft_code(draft_id: str) -> str:
    """What people tell drafts apart by. An id starts with its time, and ends at random."""
    return draft_id[-6:]


def example_text(name: Example) -> str:
    return files("loandesk").joinpath(f"data/policies/{name}.yaml").read_text("utf-8")


def lines_of(text: str) -> list[str]:
    """Numbered as `policy check` numbers them."""
    return re.split("\r\n|\r|\n", text.rstrip("\r\n"))


def changed_lines(old_text: str, new_text: str) -> list[list[DiffLine]]:
    old, new = lines_of(old_text), lines_of(new_text)

    def lines(tag: str, old_start: int, old_end: int, new_start: int, new_end: int) -> Iterator[DiffLine]:
        for at in range(old_start, old_end):
            if tag == "equal":
                moved = at + new_start - old_start
                yield DiffLine(change="same", old_line=at + 1, new_line=moved + 1, text=old[at])
            else:
                yield DiffLine(change="removed", old_line=at + 1, new_line=None, text=old[at])
        for at in range(new_start, new_end) if tag != "equal" else ():
            yield DiffLine(change="added", old_line=None, new_line=at + 1, text=new[at])

    hunks = SequenceMatcher(None, old, new).get_grouped_opcodes(_CONTEXT_LINES)
    return [[line for opcode in hunk for line in lines(*opcode)] for hunk in hunks]
