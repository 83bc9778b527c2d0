"""Whether there is a database yet, for commands that must not create one."""

from pathlib import Path

from sqlalchemy import make_url

from loandesk.settings import Settings
from loandesk.store.database import SQLITE_FILE


def database_exists(settings: Settings) -> bool:
    """A server that the settings name is taken to exist, so that its absence is an error."""
    if settings.database_url is None:
        return (settings.data_dir / SQLITE_FILE).exists()
    url = make_url(settings.database_url.get_secret_value())
    return url.drivername != "sqlite" or Path(url.database or "").is_file()
