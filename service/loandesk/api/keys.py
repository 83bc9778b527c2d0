"""API keys."""

from loandesk.api.access import TheCaller, TheRequester, api_router, needs
from loandesk.api.parameters import Cursor, Limit
from loandesk.domain.access.keys import IssuedKey, Key, NewKey
from loandesk.domain.pages import DEFAULT_LIMIT, Page
from loandesk.usecases import keys
from loandesk.web.state import TheServices

router = api_router("Keys")


@router.post("/keys", status_code=201, dependencies=needs("manage_keys"))
def create_key(services: TheServices, requester: TheRequester, new: NewKey) -> IssuedKey:
    return keys.create_key(services, new, requester)


@router.get("/keys", dependencies=needs("read_keys"))
def list_keys(services: TheServices, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT) -> Page[Key]:
    return keys.list_keys(services, cursor, limit)


@router.delete("/keys/{key_id}", status_code=204, dependencies=needs("manage_keys"))
def revoke_key(services: TheServices, caller: TheCaller, key_id: str) -> None:
    """It stops working at once, and so do its console sessions."""
    keys.revoke_keys(services, caller, key_id)
