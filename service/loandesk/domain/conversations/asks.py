"""What a question about a case asks for, as a model or the rules read it. Code has not checked it yet."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict

Topic = Literal[
    "what_if", "payment", "ratios", "balance", "solve", "better_tier", "policy_rules",
    "result", "missing", "facts", "outputs", "panel", "decisions", "notes", "steps",
]  # fmt: skip

OUT_OF_SCOPE = "out_of_scope"  # offered null instead, a small model takes it whenever it hesitates
NEEDED = "needed_"  # with a fact's name after it, it asks to solve for that fact

# A model that has no schema to follow may send a number or an answer without its quotes.
_Words = Annotated[
    str, BeforeValidator(lambda given: str(given) if isinstance(given, int | float) else given or "")
]


class _Read(BaseModel):
    model_config = ConfigDict(frozen=True, extra="ignore")


class Change(_Read):
    quote: _Words = ""
    fact: str | None = None  # None for something that no fact stands for
    how: Literal["to", "up_by", "down_by", "times"] = "to"
    figure: _Words = ""  # with its unit, such as "6 lakh a year"


class Target(_Read):
    figure: _Words  # or a tier's name
    side: Literal["under", "at_most", "over", "at_least"] = "at_least"
    fact: str  # or "tier"


class Ask(_Read):
    quote: _Words = ""
    meaning: _Words = ""  # a model chooses better once it has said what is asked
    changes: Annotated[list[Change], BeforeValidator(lambda given: given or [])] = []
    wants: str | None = None  # a topic, or NEEDED and a fact's name; else None or OUT_OF_SCOPE
    until: Target | None = None
    after: _Words | None = None  # how long from the start, for a balance


class Asks(_Read):
    asks: list[Ask]
