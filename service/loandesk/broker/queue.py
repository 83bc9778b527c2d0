"""Tells Celery of work: over Redis, or in memory when no broker is set."""

import logging
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import Any

from celery import Celery

from loandesk.broker.address import Address, read_address
from loandesk.broker.lanes import Lane, WaitingLane, queue_name
from loandesk.settings import Settings

RUN_JOB = "loandesk.run_job"
RUN_NEXT = "loandesk.run_next"

_PAUSE_AFTER_FAILURE_S = 1.0
_FAIL_FAST = {"socket_timeout": 1, "socket_connect_timeout": 1, "max_retries": 0}


class BrokerDown(Exception):
    pass


def celery_app(settings: Settings) -> Celery:
    app = Celery("loandesk", set_as_current=False, fixups=[])
    url, tls = Address("memory://localhost/", {})
    if settings.broker_url:
        from loandesk.broker import causes  # it loads Redis's client, which is slow

        url, tls = read_address(settings.broker_url.get_secret_value())
        logging.getLogger("celery.worker.consumer.consumer").addFilter(causes.report_instead)
    over_redis = {"socket_timeout": 10, "socket_connect_timeout": 5, "socket_keepalive": True}
    # Acknowledge in memory; the sweepers replace lost messages. An acknowledgement that fails to reach Redis
    # never frees its slot, and a worker with no free slot never listens, so it would stay idle for good.
    over_redis["ack_emulation"] = False
    app.conf.update(
        broker_url=url,
        broker_read_url=url,  # named, or CELERY_BROKER_URL in the environment would win
        broker_write_url=url,
        broker_use_ssl=tls,
        broker_transport_options=over_redis if settings.broker_url else {"polling_interval": 0.01},
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        broker_channel_error_retry=True,
        task_ignore_result=True,
        # Together, these keep a worker from holding jobs that it has no slot for.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        worker_enable_prefetch_count_reduction=False,
        worker_cancel_long_running_tasks_on_connection_loss=False,
        worker_enable_remote_control=False,
        worker_disable_rate_limits=True,
    )
    return app


class JobQueue:
    def __init__(self, settings: Settings) -> None:
        self.app = celery_app(settings)
        self._lock = threading.Lock()
        self._producer: Any = None
        self._paused_until = 0.0
        self._outbox: SimpleQueue[WaitingLane] = SimpleQueue()
        threading.Thread(target=self._empty_outbox, name="publisher", daemon=True).start()

    def offer(self, lane: WaitingLane) -> None:
        """As `announce`, but never waits and never fails. A sweeper replaces a message that is lost."""
        self._outbox.put(lane)

    def announce(self, lane: WaitingLane, jobs: int) -> None:
        """Asks for that many jobs of the lane to be started. Raises BrokerDown."""
        for _ in range(jobs):
            self._send(RUN_NEXT, lane, lane)

    def recover(self, job_ids: Iterable[str]) -> None:
        """Raises BrokerDown."""
        for job_id in job_ids:
            self._send(RUN_JOB, job_id, "recovered")

    def is_empty(self, lane: Lane) -> bool:
        """Raises BrokerDown."""
        with self._connected() as producer:
            return not producer.channel.queue_declare(queue_name(lane)).message_count

    def _send(self, task: str, argument: str, lane: Lane) -> None:
        with self._connected() as producer:
            self.app.send_task(
                task, [argument], queue=queue_name(lane), producer=producer, retry=False, ignore_result=True
            )

    def _empty_outbox(self) -> None:
        while True:
            lane = self._outbox.get()
            with suppress(BrokerDown):
                self.announce(lane, 1)

    @contextmanager
    def _connected(self) -> Iterator[Any]:
        with self._lock:
            if time.monotonic() < self._paused_until:
                raise BrokerDown
            try:
                if self._producer is None:
                    connection = self.app.connection_for_write(transport_options=_FAIL_FAST)
                    self._producer = self.app.amqp.Producer(connection, auto_declare=False)
                yield self._producer
            except Exception as error:  # Celery, kombu and redis each have errors of their own
                from loandesk.broker import causes

                causes.report(error)
                self._paused_until = time.monotonic() + _PAUSE_AFTER_FAILURE_S
                if self._producer is not None:
                    self._producer.connection.collect()
                    self._producer = None
                raise BrokerDown from error
