"""Reads a reviewer's Markdown file: the front matter says what it sees and what code flags for it."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from loandesk.agents.panel.signals import SIGNALS
from loandesk.agents.view import TEXT_FIELDS
from loandesk.domain.application.catalogue import declaration_of
from loandesk.domain.application.protected import protected_trait
from loandesk.domain.policy.limits import Limit, fact_name, parse_limit
from loandesk.domain.reasons import ReasonCode
from loandesk.domain.values import Frozen
from loandesk.domain.yaml_file import Problem, UnreadableYaml, load_yaml
from loandesk.llm.prompts import Prompt

_NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")


class Threshold(Frozen):
    """Raises a flag when its rule is true."""

    rule: str
    reason: ReasonCode | None = None
    decision: Literal["flag", "deny"] = "flag"
    currency: str | None = Field(None, pattern="^[A-Z]{3}$")  # passed over in any other currency

    @model_validator(mode="after")
    def _is_a_condition(self) -> Self:
        try:
            _ = self.limit
        except ValueError as error:
            raise ValueError(f"is wrong: {error}") from None
        return self

    @property
    def limit(self) -> Limit:
        return _parse_limit(self.rule)


_parse_limit = lru_cache(maxsize=1024)(parse_limit)


def _visible_field(name: str) -> str:
    if declaration_of(name).identifies and not protected_trait(name):
        raise ValueError(f"is wrong: no model is shown the {name}")
    try:
        return name if name in TEXT_FIELDS else fact_name(name)
    except ValueError as error:
        raise ValueError(f"is wrong: {error}") from None


def _known_signal(name: str) -> str:
    if name not in SIGNALS:
        raise ValueError(f"must be one of {', '.join(SIGNALS)}")
    return name


_Field = Annotated[str, AfterValidator(_visible_field)]
_Threshold = Annotated[
    Threshold, BeforeValidator(lambda given: {"rule": given} if isinstance(given, str) else given)
]


class _FrontMatter(Frozen):
    format: Literal["1"] = "1"
    name: str | None = None
    fields: tuple[_Field, ...] | None = None
    needs: tuple[_Field, ...] | None = None
    thresholds: tuple[_Threshold, ...] | None = None
    signals: tuple[Annotated[str, AfterValidator(_known_signal)], ...] | None = None


@dataclass(frozen=True)
class Reviewer:
    name: str
    prompt: Prompt
    fields: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # with none of these known, there is nothing to assess
    thresholds: tuple[Threshold, ...] = ()
    signals: tuple[str, ...] = ()
    packaged_thresholds: bool = False  # these give way to the policy, and a lender's own don't


def parse_reviewer(prompt: Prompt, packaged: Reviewer | None = None) -> Reviewer:
    """What the file leaves out is kept from the `packaged` one that it replaces. Raises UnreadableYaml."""
    if packaged and not (prompt.front_matter or "").strip():
        return replace(packaged, prompt=prompt)
    if prompt.front_matter is None:
        detail = "this is no packaged prompt's name, and a reviewer needs front matter between --- lines"
        raise UnreadableYaml(Problem(1, detail))
    file = load_yaml(prompt.front_matter)
    given = file.read_as(_FrontMatter)
    name = re.sub("[ -]", "_", (given.name or prompt.name).lower())
    if not _NAME.fullmatch(name):
        raise UnreadableYaml(Problem(file.line_of("name"), "name must be up to 40 letters, digits and _"))
    lists: dict[str, Any] = {
        key: getattr(given, key) or () for key in given.model_fields_set - {"format", "name"}
    }
    reviewer = replace(packaged or Reviewer(name, prompt), name=name, prompt=prompt, **lists)
    if "thresholds" in lists:
        reviewer = replace(reviewer, packaged_thresholds=False)
    if not reviewer.fields:
        raise UnreadableYaml(Problem(file.line_of("fields"), "fields is missing or empty"))
    return reviewer
