"""`loandesk db`."""

from loandesk.cli.shell import command_group, opened, tell

commands = command_group("Look after the database.")


@commands.command()
def upgrade() -> None:
    """Bring the schema up to this release."""
    with opened(migrate=True):
        tell("The database is up to date.")
