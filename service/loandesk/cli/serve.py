"""`loandesk serve` and `loandesk worker`."""

import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from loandesk.cli.keys import issue_key
from loandesk.cli.loading import kept_for_ever
from loandesk.cli.shell import opened, operator, start, tell
from loandesk.domain.errors import Invalid

if TYPE_CHECKING:
    from loandesk.services import Services


def serve(
    host: str = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    samples: Annotated[
        bool, typer.Option("--samples", help="Add three fictional applicants, with documents.")
    ] = False,
) -> None:
    """Run the API and the console. With no broker set, the worker runs inside it."""
    with kept_for_ever():
        start()  # before the libraries are imported
        from loandesk.cli.server import Server, listen, url_of
        from loandesk.tracing.switch import traced
        from loandesk.usecases.samples import add_samples_with_documents

    with opened() as services, listen(host, port) as listener, traced("serve"):
        # Bad settings stop it before any greeting.
        _ = services.live, services.settings.broker_url or services.gateway
        if samples:
            add_samples_with_documents(services)
        _greet(services, url_of(listener), samples)
        _warn_of_idle_webhooks(services)
        _offer_sign_in(services, url_of(listener))
        Server(services).run_on(listener)


def worker(
    concurrency: Annotated[int, typer.Option(min=1, max=1000, help="Jobs at a time.")] = 16,
) -> None:
    """Run a Celery worker. It needs LOANDESK_BROKER_URL."""
    if start().broker_url is None:
        detail = (
            "A worker needs LOANDESK_BROKER_URL. Without a broker, `loandesk serve` does the work itself."
        )
        raise Invalid("bad_settings", detail)
    with kept_for_ever():
        from loandesk.tracing.switch import traced
        from loandesk_worker.worker import run_worker

    with opened() as services, traced("worker"):
        raise typer.Exit(run_worker(services, concurrency))


def _greet(services: "Services", url: str, samples: bool) -> None:
    from loandesk.domain.access.keys import NewKey
    from loandesk.domain.application.applicant import EXAMPLE
    from loandesk.usecases.keys import list_keys

    model = services.settings.model
    mode = f"the model {model}" if model else "rules only (set LOANDESK_MODEL to use a model)"
    tell(f"Loandesk is at {url}, with {mode}. The API's docs are at {url}/docs")
    if list_keys(services, None, 1).items:
        return
    if not sys.stderr.isatty():  # a key must not end up in a log
        tell("There is no key yet. Create one with: loandesk keys create NAME --role admin")
        return
    key = issue_key(services, NewKey(name="admin", role="admin"))
    body = {"applicant_id": "A101"} if samples else {"applicant_id": "FIRST", "applicant": EXAMPLE}
    headers = f"-H 'Authorization: Bearer {key}' -H 'Content-Type: application/json' -H 'Prefer: wait=60'"
    tell(f"\nYour admin key, shown only this once:\n\n  {key}\n\nTry a review:\n")
    tell(f"  curl {url}/reviews {headers} -d '{json.dumps(body)}'\n")


def _warn_of_idle_webhooks(services: "Services") -> None:
    from loandesk.usecases.webhooks import list_webhooks

    if not services.settings.webhook_hosts and list_webhooks(services).items:
        tell("There are webhooks, but LOANDESK_WEBHOOK_HOSTS is not set. Their deliveries will wait.")


def _offer_sign_in(services: "Services", url: str) -> None:
    from loandesk.usecases.sessions import LINK_LIFETIME, new_link_secret

    console = f"{services.settings.public_url or url}/console"
    if not sys.stderr.isatty():  # nor must a link that signs in
        tell(f"The console is at {console}")
        return
    link = f"{console}/sign-in#link={new_link_secret(services, operator().name)}"
    minutes = LINK_LIFETIME.seconds // 60
    tell(f"Open the console as an admin. This link works once, within {minutes} minutes:\n\n  {link}\n")
