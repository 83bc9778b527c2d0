"""Remembers how a file was mapped, for the next file with the same headers."""

from loandesk.domain.access.roles import Caller
from loandesk.domain.values import now
from loandesk.services import Services
from loandesk.store import column_maps
from loandesk.store.column_maps import MapRow


def remembered_map(services: Services, headers_hash: str) -> MapRow | None:
    with services.db.read() as conn:
        return column_maps.get(conn, headers_hash)


def remember_map(services: Services, caller: Caller, headers_hash: str, text: str) -> None:
    with services.db.write() as conn:
        column_maps.keep(conn, MapRow(headers_hash, text, caller.name, now()))
