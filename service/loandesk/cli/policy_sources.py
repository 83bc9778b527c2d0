"""Where a command gets a policy's text: from a file, or from the database if there is one."""

from pathlib import Path

from loandesk.cli.shell import opened, start
from loandesk.domain.errors import Invalid, NotFound, TooLarge


def file_text(path: Path) -> str:
    from loandesk.domain.yaml_file import MAX_YAML_BYTES, MAX_YAML_CHARACTERS, decode_text

    try:
        with path.open("rb") as file:
            text = decode_text(file.read(MAX_YAML_BYTES + 4))
    except OSError as error:
        raise Invalid("unreadable_file", f"{path} can't be read: {error.strerror}.") from None
    if "\0" in text:
        raise Invalid("unreadable_file", f"{path} is not a text file. A policy is written in YAML.")
    if len(text) > MAX_YAML_CHARACTERS:
        raise TooLarge("file_too_large", f"{path} is over the limit of {MAX_YAML_CHARACTERS:,} characters.")
    return text


def stored_text(version: int | None) -> str:
    """None is the active one. With no database, that is the sample, which a new one would start with."""
    from loandesk.domain.policy.versions import example_text
    from loandesk.store.existence import database_exists

    if database_exists(start()):
        from loandesk.usecases.policies import get_policy

        with opened() as services:
            return get_policy(services, version).text
    if version not in (None, 1):
        raise NotFound("policy_not_found", "There is no policy with that version: there is no database yet.")
    return example_text("sample")
