"""Turns traces on for as long as a command runs, if the environment asks for them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from loandesk.logs import log
from loandesk.tracing.libraries import hide_sdk, reveal_sdk
from loandesk.tracing.sdk_log import take_over_sdk_log
from loandesk.tracing.spans import record_with
from loandesk.tracing.variables import wanted_exporters

if TYPE_CHECKING:
    from loandesk.tracing.provider import Provider


@contextmanager
def traced(command: str) -> Iterator[None]:
    provider = _provider(command)
    record_with(provider.recorder if provider else None)
    try:
        yield
    finally:
        record_with(None)
        if provider:
            provider.close()


def _provider(command: str) -> "Provider | None":
    if not (exporters := wanted_exporters()):
        return None
    take_over_sdk_log()
    reveal_sdk()
    try:
        from loandesk.tracing.provider import Provider

        provider = Provider(exporters, command)
    except Exception:
        hide_sdk()  # or the same fault would meet whoever imports it next
        detail = "The SDK refused an OTEL_* variable, such as a limit or a batch size, so traces are off."
        log.warning("traces_not_sent", cause="bad_settings", detail=detail, exc_info=True)
        return None
    log.info("traces_on", exporters=exporters)
    return provider
