"""`loandesk keys`."""

from typing import Annotated

import typer

from loandesk.cli.shell import command_group, opened, tell
from loandesk.domain.errors import Invalid
from loandesk.domain.roles import Role

commands = command_group("Create, list and revoke API keys.")


@commands.command()
def create(
    name: Annotated[str, typer.Argument(help="The person or system. Edits and decisions record it.")],
    role: Annotated[Role, typer.Option()],
) -> None:
    """Print a new key. It can't be shown again."""
    from pydantic import ValidationError

    from loandesk.domain.keys import NewKey
    from loandesk.usecases.keys import create_key

    try:
        new = NewKey(name=name, role=role)
    except ValidationError:
        raise Invalid("invalid_name", "A key's name is 1 to 100 printable characters.") from None
    with opened() as services:
        print(create_key(services, new).key)


@commands.command("list")
def list_() -> None:
    """Show each key's id, role, state, time of creation and name."""
    from loandesk.usecases.keys import list_keys

    with opened() as services:
        for key in list_keys(services, None, 2**30).items:
            state = "revoked" if key.revoked_at else "active"
            print(f"{key.id}  {key.role:<11}  {state:<7}  {key.created_at:%Y-%m-%dT%H:%M:%SZ}  {key.name}")


@commands.command()
def revoke(
    id_or_name: Annotated[str, typer.Argument(help="A name revokes every key that bears it.")],
) -> None:
    """Stop a key from working."""
    from loandesk.usecases.keys import revoke_keys

    with opened() as services:
        tell(f"Keys revoked: {revoke_keys(services, id_or_name)}.")
