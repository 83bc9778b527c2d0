"""`loandesk keys`."""

import os
import re
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from loandesk.cli.shell import command_group, opened, operator, tell
from loandesk.domain.access.roles import Role
from loandesk.domain.errors import Invalid

if TYPE_CHECKING:
    from loandesk.domain.access.keys import NewKey
    from loandesk.services import Services

_OWNER_AND_GROUP = 0o640
_LONGER_THAN_A_KEY = 256

commands = command_group("Create, list and revoke API keys.")


@commands.command()
def create(
    name: Annotated[str, typer.Argument(help="The person or system. Edits and decisions record it.")],
    role: Annotated[Role, typer.Option()],
    file: Annotated[
        Path | None,
        typer.Option(
            help="Write it here instead, unless the file holds a working key of this name and role."
        ),
    ] = None,
    expires: Annotated[
        str | None,
        typer.Option(
            help="When it stops working: in some days, as 90d, or at a date or time, as 2031-01-31."
        ),
    ] = None,
) -> None:
    """Print a new key. It can't be shown again."""
    from pydantic import ValidationError

    from loandesk.domain.access.keys import NewKey

    try:
        new = NewKey(name=name, role=role, expires_at=None if expires is None else _expiry(expires))
    except ValidationError:
        raise Invalid("invalid_name", "A key's name is 1 to 100 printable characters.") from None
    with opened() as services:
        if file:
            _keep_in_file(services, new, file)
        else:
            print(issue_key(services, new))


def _expiry(text: str) -> datetime:
    from loandesk.domain.values import in_utc, now

    try:
        if text.endswith("d"):
            return now() + timedelta(days=int(text[:-1]))
        return in_utc(datetime.fromisoformat(text))
    except (ValueError, OverflowError):
        detail = "--expires takes days, a date or a time, such as 90d, 2031-01-31 or 2031-01-31T18:00Z."
        raise Invalid("invalid_expiry", detail) from None


def issue_key(services: "Services", new: "NewKey") -> str:
    """Gives its secret. The access log names whoever ran the command."""
    from loandesk.usecases.idempotency import Requester
    from loandesk.usecases.keys import create_key

    return create_key(services, new, Requester(operator())).key


def _keep_in_file(services: "Services", new: "NewKey", path: Path) -> None:
    from loandesk.usecases.keys import KEY_PREFIX, is_active

    try:
        if path.exists() and not path.is_file():
            raise Invalid("not_a_key_file", f"{path} is not an ordinary file.")
        # Opened first, so that a bad path leaves no key that nobody holds.
        with open(path, "a+b", opener=lambda name, flags: os.open(name, flags, _OWNER_AND_GROUP)) as file:
            file.seek(0)
            held = file.read(_LONGER_THAN_A_KEY).decode("utf-8-sig", "replace").strip()
            if is_active(services, held, new):
                return tell(f"{path} already holds the key.")
            if not re.fullmatch(f"({KEY_PREFIX}[0-9a-f]+)?", held):
                raise Invalid(
                    "not_a_key_file", f"{path} holds something other than a key. It was left alone."
                )
            path.chmod(_OWNER_AND_GROUP)
            secret = issue_key(services, new)  # which may be refused, so the file is emptied only now
            file.truncate(0)
            file.write(f"{secret}\n".encode())
    except OSError as error:
        raise Invalid("unwritable_file", f"{path} can't be written: {error.strerror}.") from None
    return tell(f"A new key is in {path}.")


@commands.command("list")
def list_(
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a line of JSON for each, with its expiry and last use.")
    ] = False,
) -> None:
    """Show each key's id, role, state, time of creation and name."""
    from loandesk.usecases.keys import all_keys

    with opened() as services:
        for key in all_keys(services):
            line = (
                f"{key.id}  {key.role:<11}  {key.state:<7}  {key.created_at:%Y-%m-%dT%H:%M:%SZ}  {key.name}"
            )
            print(key.model_dump_json() if as_json else line)


@commands.command()
def revoke(
    id_or_name: Annotated[str, typer.Argument(help="A name revokes every key that bears it.")],
) -> None:
    """Stop a key from working."""
    from loandesk.usecases.keys import revoke_keys

    with opened() as services:
        tell(f"Keys revoked: {revoke_keys(services, operator(), id_or_name)}.")
