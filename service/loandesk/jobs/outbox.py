"""Delivers events to webhooks. Each webhook has threads of its own, so a slow one holds up nothing else."""

import json
import threading
import time
from collections import Counter
from contextlib import suppress

from pydantic_core import to_json

from loandesk.domain.errors import Unavailable
from loandesk.domain.events import DeliveryAttempted
from loandesk.domain.values import now
from loandesk.domain.webhooks import ANSWER_WITHIN_S, DELIVERED_KEPT_FOR, TEST, Answer, wait_after
from loandesk.jobs.feed import place_events
from loandesk.jobs.transaction import transaction
from loandesk.logs import log
from loandesk.services import Services
from loandesk.store import deliveries, webhooks
from loandesk.store.deliveries import DeliveryRow
from loandesk.webhooks.sending import Message, Sender

_THREADS_A_WEBHOOK = 4  # so that one delivery that hangs doesn't hold up all the later ones
_SENT_AT_ONCE = 4  # by each thread
_FORGET_EVERY_S = 3600
_FORGOTTEN_AT_ONCE = 1000


class Outbox:
    def __init__(self, services: Services, stopping: threading.Event) -> None:
        self._services, self._stopping = services, stopping
        self._sender = Sender(services.settings.webhook_hosts)
        self._threads: dict[threading.Thread, str] = {}  # with the webhook of each
        self._forget_at = 0.0

    def deliver(self) -> None:
        """Starts whatever is due, and returns."""
        while place_events(self._services) and not self._stopping.is_set():
            self._start_threads()
        self._start_threads()
        if time.monotonic() >= self._forget_at:
            self._forget_some()

    def _start_threads(self) -> None:
        with self._services.db.read() as conn:
            due = deliveries.webhooks_with_some_due(conn)
        self._threads = {thread: id_ for thread, id_ in self._threads.items() if thread.is_alive()}
        running = Counter(self._threads.values())
        for webhook_id in (each for each in due if running[each] < _THREADS_A_WEBHOOK):
            thread = threading.Thread(
                target=self._keep_sending, args=[webhook_id], name="webhook", daemon=True
            )
            thread.start()
            self._threads[thread] = webhook_id

    def _keep_sending(self, webhook_id: str) -> None:
        try:
            with suppress(Unavailable):  # the store has logged its cause
                while not self._stopping.is_set() and self._send_some(webhook_id):
                    pass
        except Exception:
            log.exception("webhook_sender_failed", webhook_id=webhook_id)

    def _send_some(self, webhook_id: str) -> bool:
        """False if none arrived, so that a receiver that is down gets a pause."""
        lease_s = ANSWER_WITHIN_S + self._services.settings.lease_s
        with self._services.db.write() as conn:
            claimed = deliveries.claim(conn, webhook_id, _SENT_AT_ONCE, lease_s)
            webhook = webhooks.get(conn, webhook_id) if claimed else None
        if webhook is None:
            return False
        answers = self._sender.send(webhook.url, webhook.secrets_in_force, list(map(_message, claimed)))
        with transaction(self._services) as tx:
            for row, answer in zip(claimed, answers, strict=True):
                deliveries.record_answer(tx.conn, row, answer, _wait_s(row, answer))
                tx.happened(DeliveryAttempted(answer.cause is None))
        if failed := [answer for answer in answers if answer.cause]:
            why = {"cause": failed[0].cause, "response_status": failed[0].response_status}
            log.warning("deliveries_failed", webhook_id=webhook_id, deliveries=len(failed), **why)
        return len(failed) < len(answers)

    def _forget_some(self) -> None:
        with self._services.db.write() as conn:
            forgotten = deliveries.forget_delivered(conn, now() - DELIVERED_KEPT_FOR, _FORGOTTEN_AT_ONCE)
        if forgotten < _FORGOTTEN_AT_ONCE:
            self._forget_at = time.monotonic() + _FORGET_EVERY_S


def _message(row: DeliveryRow) -> Message:
    if row.event_id and row.data:
        event = {
            "id": row.event_id,
            "type": row.type,
            "timestamp": row.timestamp,
            "data": json.loads(row.data),
        }
    else:
        event = {
            "id": row.id,
            "type": TEST,
            "timestamp": row.created_at,
            "data": {"webhook_id": row.webhook_id},
        }
    return Message(event["id"], to_json(event))


def _wait_s(row: DeliveryRow, answer: Answer) -> float | None:
    """A test is tried once, since someone is waiting to see how it went."""
    return wait_after(answer, row.failures) if answer.cause and row.event_id else None
