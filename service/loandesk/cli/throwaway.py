"""A service with data of its own that is deleted afterwards."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from loandesk.logs import configure_logs
from loandesk.runtime import open_services
from loandesk.services import Services
from loandesk.settings import load_settings


@contextmanager
def throwaway_services() -> Iterator[Services]:
    """It keeps the settings for the model, and never touches the real database or broker."""
    settings = load_settings()
    configure_logs("warning")
    with TemporaryDirectory(prefix="loandesk-", ignore_cleanup_errors=True) as folder:
        apart = {"data_dir": Path(folder), "database_url": None, "broker_url": None}
        with open_services(settings.model_copy(update=apart)) as services:
            _ = services.gateway  # bad model settings are refused before any work
            yield services
