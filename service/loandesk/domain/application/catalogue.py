"""The declarations of every field and derived fact, by name."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.declaration import Declaration
from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.application.formulas import DERIVED


def _with_defaults(name: str, declared: Declaration) -> Declaration:
    label = declared.label or name.removeprefix(ATTRIBUTE_PREFIX).replace("_", " ")
    return replace(
        declared,
        label=label,
        title=declared.title or label.capitalize(),
        headers=declared.headers or name.replace("_", ""),
    )


# What a record may hold, besides the lender's own attributes.
RECORD_FIELDS: Mapping[str, Declaration] = {
    name: _with_defaults(name, declared)
    for name, field in Applicant.model_fields.items()
    for declared in field.metadata
    if isinstance(declared, Declaration)
}
REQUIRED = tuple(name for name, field in Applicant.model_fields.items() if field.is_required())
_ALL = {**RECORD_FIELDS, **{name: _with_defaults(name, declared) for name, declared in DERIVED.items()}}

# What a policy's conditions may compare, besides those attributes.
FACT_KINDS: Mapping[str, Declaration] = {
    name: declared
    for name, declared in _ALL.items()
    if declared.unit not in ("text", "date") and not declared.identifies
}


@lru_cache(maxsize=1024)
def declaration_of(name: str) -> Declaration:
    """Any name that is not declared is one of the lender's attributes."""
    return _ALL.get(name) or _with_defaults(name, Declaration("number"))


def fields_behind(name: str) -> set[str]:
    """The record's fields that a fact's formula takes, directly or through other formulas."""
    formula = declaration_of(name).formula
    inputs = formula.inputs if formula else ()
    return {field for each in inputs for field in (each, *fields_behind(each)) if field in RECORD_FIELDS}
