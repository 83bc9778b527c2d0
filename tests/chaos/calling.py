"""How a careful caller uses the API."""

import contextlib

import httpx2

from tests.support.processes import wait_until


def until_accepted(run, what, send, twice=False):
    """Gives the answer's body. `twice` acts as if the first answer was lost, which a kill seldom does."""

    def accepted():
        with contextlib.suppress(httpx2.TransportError):
            answer = send()
            if answer.status_code != 503:
                assert answer.is_success, answer.text
                return answer.json()
        run.retries.append(what)
        return None

    first = wait_until(accepted, f"the {what} to be accepted", 120, every_s=0.2)
    if twice:
        assert until_accepted(run, what, send)["id"] == first["id"]
    return first


def listed(run, path, **params):
    """The items of every page."""
    items, cursor = [], ""
    while cursor is not None:
        page = run.desk.get(path, limit=500, cursor=cursor, **params)
        items += page["items"]
        cursor = page["next_cursor"]
    return items
