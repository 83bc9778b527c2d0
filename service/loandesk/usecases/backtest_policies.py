"""The policies that a report may compare: versions, saved drafts and packaged examples."""

from typing import NamedTuple

from loandesk.domain.backtest.request import ACTIVE
from loandesk.domain.backtest.saved import NamedPolicy, PolicyKind
from loandesk.domain.checking.report import accept_policy
from loandesk.domain.errors import FieldError, Invalid, NotFound
from loandesk.domain.ids import sha256
from loandesk.domain.policy.policy import Policy
from loandesk.domain.policy.versions import EXAMPLES, example_text
from loandesk.services import Services
from loandesk.usecases.drafts import get_draft
from loandesk.usecases.policies import get_policy

DRAFT, EXAMPLE = "draft-", "example-"


class ChosenPolicy(NamedTuple):
    policy: Policy
    named: NamedPolicy
    warnings: list[str]  # the check's, unless it is published


def chosen_policy(services: Services, choice: str, pointer: str) -> ChosenPolicy:
    """`choice` is `active`, a version's number, `draft-ID` or `example-NAME`."""
    try:
        if choice == ACTIVE or (choice.isascii() and choice.isdigit()):
            return _version(services, None if choice == ACTIVE else int(choice))
        if choice.startswith(DRAFT):
            draft = get_draft(services, choice.removeprefix(DRAFT))
            return _unpublished("draft", draft.about.id, draft.text, pointer)
        for name in EXAMPLES:
            if choice == EXAMPLE + name:
                return _unpublished("example", name, example_text(name), pointer)
        raise NotFound("policy_not_found", "There is no such policy. Choose one from the list.")
    except NotFound as missing:
        raise Invalid(missing.code, missing.detail, [FieldError(pointer, missing.detail)]) from None


def _version(services: Services, version: int | None) -> ChosenPolicy:
    stored = get_policy(services, version)
    named = NamedPolicy(
        kind="version", key=str(stored.version), name=stored.name, hash=stored.hash, was_live=stored.active
    )
    return ChosenPolicy(services.policy(stored.version), named, [])


def _unpublished(kind: PolicyKind, key: str, text: str, pointer: str) -> ChosenPolicy:
    try:
        policy, warnings = accept_policy(text, pointer)
    except Invalid as faulty:
        raise Invalid(faulty.code, f"The {kind} has an error, at {faulty.detail}", faulty.errors) from None
    named = NamedPolicy(kind=kind, key=key, name=policy.name, hash=sha256(text))
    return ChosenPolicy(policy, named, [f"{named.short}, {warning}." for warning in warnings])
