"""The containers' health checks: `healthcheck.py api PORT` and `healthcheck.py worker`."""

import os
import sys
from http.client import HTTPConnection

_TIMEOUT_S = 5


def api_is_ready(port: str) -> bool:
    api = HTTPConnection("127.0.0.1", int(port), timeout=_TIMEOUT_S)
    api.request("GET", "/readyz")
    return api.getresponse().status == 200


def worker_is_taking_jobs() -> bool:
    """A worker has no port, but Redis can tell whether anything at this address asks it for jobs."""
    from loandesk.broker.address import read_address

    broker = read_address(os.environ["LOANDESK_BROKER_URL"]).client(socket_timeout=_TIMEOUT_S)
    here = str(broker.client_info()["addr"]).rpartition(":")[0]
    return any(
        client["cmd"] == "brpop" and client["addr"].rpartition(":")[0] == here
        for client in broker.client_list()
    )


if __name__ == "__main__":
    healthy = api_is_ready(sys.argv[2]) if sys.argv[1] == "api" else worker_is_taking_jobs()
    sys.exit(0 if healthy else f"The {sys.argv[1]} is not ready.")
