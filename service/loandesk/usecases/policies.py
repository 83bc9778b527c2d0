"""Published policies."""

from importlib.resources import files

from sqlalchemy import Connection

from loandesk.domain.errors import NotFound
from loandesk.domain.ids import sha256
from loandesk.domain.policy import Policy
from loandesk.domain.policy_file import parse_policy
from loandesk.domain.values import now
from loandesk.store import policies
from loandesk.usecases.services import Services


def publish_sample_if_none(conn: Connection) -> None:
    """So that a new database can review at once."""
    text = files("loandesk").joinpath("data/policies/sample.yaml").read_text("utf-8")
    row = {"version": 1, "name": parse_policy(text).name, "text": text, "hash": sha256(text)}
    policies.add(conn, row | {"published_by": "loandesk", "published_at": now()})


def policy_at(services: Services, version: int) -> Policy:
    if version not in services.parsed_policies:
        with services.db.read() as conn:
            row = policies.get(conn, version)
        if row is None:
            raise NotFound("policy_not_found", "There is no policy with that version.")
        services.parsed_policies[version] = parse_policy(row.text)
    return services.parsed_policies[version]
