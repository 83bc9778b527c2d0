"""Reads the facts and reasons that a policy's loan types share, and keeps the list of mistakes."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from loandesk.domain.application.declaration import Declaration, Unit
from loandesk.domain.application.field_types import ATTRIBUTE_NAME
from loandesk.domain.policy.expressions.builder import Allowance
from loandesk.domain.policy.expressions.syntax import KEYWORDS
from loandesk.domain.policy.file.names import Fault, on_line
from loandesk.domain.policy.file.shape import FactShape, Format2, FormulaShape, TableShape
from loandesk.domain.policy.policy import AGAINST_ADVICE, OUTPUT_PREFIX, TIER
from loandesk.domain.reasons import REASON_CODE, REASON_LABELS
from loandesk.domain.yaml_file import Problem, YamlFile, suggestion

_RESERVED = KEYWORDS | {TIER, AGAINST_ADVICE}


class SharedReader:
    def __init__(self, file: YamlFile, document: Format2, format_: int) -> None:
        self.file = file
        self.document = document
        self.format = format_
        self.problems: set[Problem] = set()
        self.allowance = Allowance()
        self.facts: dict[str, Declaration] = {}
        for code in document.reasons or ():
            with self.noting("reasons", code):
                if not re.fullmatch(REASON_CODE, code) or code == "model_concern":
                    raise ValueError(
                        f"{code[:80]} can't be a reason code; use up to 64 small letters, digits and _"
                    )
        for name, given in (document.facts or {}).items():
            with self.noting("facts", name):
                self.facts[name] = Declaration(given.type, choices=tuple(given.values or ()))
                check_name(name)
                self.facts[name] = replace(
                    self.declare(name, given, given.type),
                    choices=tuple(given.values or ()),
                    may_change=given.may_change,
                )

    @contextmanager
    def noting(self, *at: str | int) -> Iterator[None]:
        try:
            with on_line(self.file.line_of(*at)):
                yield
        except Fault as fault:
            self.problems.add(fault.problem)

    def reason(self, code: str | None) -> str | None:
        known = [*(self.document.reasons or ()), *REASON_LABELS]
        if code and code not in known:
            hint = suggestion(code, known) or f"use one of {', '.join(REASON_LABELS)}"
            own = ", or declare your own under `reasons`" if self.format > 1 and "?" not in hint else ""
            raise ValueError(f"{code[:80]} is not a reason code; {hint}{own}")
        return code or None

    def declare(self, name: str, given: FactShape | FormulaShape | TableShape, unit: Unit) -> Declaration:
        label = given.label or name.removeprefix(OUTPUT_PREFIX).replace("_", " ")
        return Declaration(
            unit, label, reason=self.reason(given.reason) or "other", title=label[0].upper() + label[1:]
        )


def check_name(name: str) -> None:
    if not ATTRIBUTE_NAME.fullmatch(name):
        raise ValueError(
            f"{name[:80]} can't be a name; start with a letter, and use up to 64 letters, digits and _"
        )
    if name.lower() in _RESERVED:
        raise ValueError(f"{name} has a meaning of its own in an expression; choose another name")
