"""What every worker does beside its jobs: it renews leases, sweeps up dropped jobs, and sends webhooks."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from loandesk.broker.queue import BrokerDown
from loandesk.domain.errors import Unavailable
from loandesk.jobs import recovery
from loandesk.jobs.runner import Runner
from loandesk.logs import log
from loandesk.one_core import CHOOSE_EVERY_S, OneCore

SWEEP_EVERY_S = 0.5


class Sweeper:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._trust_leases_from = 0.0

    def sweep(self) -> None:
        services = self._runner.services
        if self._runner.stopping.is_set():
            return
        try:
            if not recovery.is_anything_left(services):
                return
            with suppress(BrokerDown):
                recovery.publish_waiting(services)
                if time.monotonic() >= self._trust_leases_from:
                    recovery.publish_expired(services)
        except Unavailable:
            # Nobody could renew a lease meanwhile. Their holders may have replies to store, so they go first.
            self._trust_leases_from = time.monotonic() + services.settings.lease_s / 2 + SWEEP_EVERY_S


@contextmanager
def upkeep(runner: Runner, has_own_process: bool) -> Iterator[None]:
    done = threading.Event()
    chores = {runner.renew_leases: runner.services.settings.lease_s / 3, Sweeper(runner).sweep: SWEEP_EVERY_S}
    if runner.services.settings.webhook_hosts:
        from loandesk.jobs.outbox import Outbox

        chores[Outbox(runner.services, runner.stopping).deliver] = SWEEP_EVERY_S
    if has_own_process:
        chores[OneCore().choose] = CHOOSE_EVERY_S
    # A thread each, so that a frozen broker can't cost the leases.
    for chore, every_s in chores.items():
        threading.Thread(
            target=_repeat, args=(chore, every_s, done), name=chore.__name__, daemon=True
        ).start()
    threading.Thread(target=_announce_stop, args=[runner], name="announcer", daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _announce_stop(runner: Runner) -> None:
    """Not from the signal handler, which may have interrupted the log's own lock."""
    runner.stopping.wait()
    log.info("worker_stopping", detail="Calls in flight are being finished and stored.")


def _repeat(chore: Callable[[], None], every_s: float, done: threading.Event) -> None:
    while not done.wait(every_s):
        try:
            with suppress(Unavailable):  # the store has logged its cause
                chore()
        except Exception:
            log.exception("upkeep_failed")
