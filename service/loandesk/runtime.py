"""Opens the service's parts for a command."""

from collections.abc import Iterator
from contextlib import contextmanager

from loandesk.domain.errors import Invalid, Unavailable
from loandesk.services import Services
from loandesk.settings import Settings
from loandesk.store import schema
from loandesk.store.adoption import adopt_older_applicants
from loandesk.store.database import DatabaseDown
from loandesk.usecases.policies import publish_sample_if_none


@contextmanager
def open_services(settings: Settings, migrate: bool = False) -> Iterator[Services]:
    """SQLite is always migrated. PostgreSQL is shared with other processes, so it is only when asked."""
    services = Services(settings)
    try:
        with services.db.read() as conn:
            is_current = schema.is_current(conn)
        if not is_current:
            if not (migrate or services.db.is_sqlite):
                raise Invalid(
                    "schema_outdated", "The database's schema is outdated. Run `loandesk db upgrade`."
                )
            with services.db.write() as conn:
                schema.upgrade(conn)
                adopt_older_applicants(conn, settings.notice_within_days)
                publish_sample_if_none(conn)
        yield services
    except DatabaseDown as down:  # whoever runs a command can mend the cause, so they are told it
        raise Unavailable(down.code, down.cause.advice, down.retry_after_s) from down
    finally:
        services.db.close()
