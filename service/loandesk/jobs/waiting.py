"""When a job waits for the model, and when it stops waiting."""

import random
import time

from loandesk.domain.values import now
from loandesk.jobs.claimed_job import ClaimedJob, Postponed, Stopping
from loandesk.jobs.recovery import end_of_patience
from loandesk.llm.causes import ABOUT_ONE_REQUEST
from loandesk.llm.exchange import ModelUnavailable, Reply
from loandesk.llm.gateway import Gateway
from loandesk.llm.pacer import LONGEST_PAUSE_S

TRIES = 3
JOB_DEADLINE_IN_TIMEOUTS = 10
_SHORTEST_JOB_DEADLINE_S = 120
_FIRST_BACKOFF_S = 0.5
_LOOK_FOR_CANCEL_EVERY_S = 1.0
_SHORTEST_POSTPONEMENT_S = 5
_LONGEST_POSTPONEMENT_S = 600
_POSTPONEMENT_TO_OUTAGE = 0.1


class Waiter:
    def __init__(self, claimed: ClaimedJob, gateway: Gateway) -> None:
        self._claimed, self._gateway = claimed, gateway
        self._deadline = time.monotonic() + _allowed_s(claimed)

    @property
    def time_left_s(self) -> float:
        """Of this try at the job. After that, rules finish it."""
        return self._deadline - time.monotonic()

    def check_time_left(self, needed_s: float = 0) -> None:
        if self.time_left_s <= needed_s:
            raise ModelUnavailable("deadline", may_pass=True)

    @property
    def patience_left_s(self) -> float:
        """How much longer the job may wait for the model. Live work has none."""
        claimed = self._claimed
        left = claimed.job.created_at - end_of_patience(claimed.services)
        return left.total_seconds() if claimed.is_batch else 0

    def wait_for_turn(self) -> None:
        """Returns at once unless the provider has lately answered 429. Raises ModelUnavailable."""
        pacer, is_live = self._gateway.pacer, not self._claimed.is_batch
        give_up = time.monotonic() + LONGEST_PAUSE_S
        while True:
            booking = pacer.book(is_live)
            if is_live and booking.at > give_up:
                raise ModelUnavailable("rate_limited")
            self._sleep_until(booking.at)
            if pacer.holds(booking):
                return
            # With spaced calls, only the first after each pause is tried. It tries for the others too.
            if not booking.is_end_of_pause and pacer.vain_pauses >= TRIES - 1:
                self._gateway.breaker.record(answered=False)
                raise ModelUnavailable("rate_limited", may_pass=True)

    def back_off(self, reply: Reply, failures: int) -> None:
        """Waits until a failed request may be sent again, or raises ModelUnavailable."""
        wait_s = reply.retry_after_s or _FIRST_BACKOFF_S * 2 ** (failures - 1)
        if reply.outcome not in ("rate_limited", "error") or failures >= TRIES or wait_s > LONGEST_PAUSE_S:
            if reply.outcome == "rate_limited":  # only now is it an outage
                self._gateway.breaker.record(answered=False)
            if reply.cause in ("content_filter", "reasoning_filled_cap"):
                raise ModelUnavailable(str(reply.cause))
            may_pass = reply.cause not in ABOUT_ONE_REQUEST
            raise ModelUnavailable(reply.outcome, may_pass=may_pass, last=reply)
        self._sleep_until(time.monotonic() + wait_s + random.uniform(0, _FIRST_BACKOFF_S / 2))

    def postpone_if_batch(self, error: ModelUnavailable) -> None:
        """A batch job gives up its slot instead of falling back, until it has waited as long as it may."""
        claimed, left_s = self._claimed, self.patience_left_s
        if error.may_pass and left_s > 0:
            with claimed.lock:
                first_try_at = claimed.calls[0].started_at if claimed.calls else now()
            share_s = (now() - first_try_at).total_seconds() * _POSTPONEMENT_TO_OUTAGE
            wait_s = max(min(share_s, _LONGEST_POSTPONEMENT_S), _SHORTEST_POSTPONEMENT_S)
            raise Postponed(error.cause or error.reason, min(max(wait_s, error.retry_after_s or 0), left_s))

    def _sleep_until(self, moment: float) -> None:
        self.check_time_left(max(moment - time.monotonic(), 0))
        while (left_s := moment - time.monotonic()) > 0:
            if self._claimed.stopping.wait(min(left_s, _LOOK_FOR_CANCEL_EVERY_S)):
                raise Stopping
            if left_s > _LOOK_FOR_CANCEL_EVERY_S:  # opening the call looks too
                self._claimed.check_not_cancelled()


def _allowed_s(claimed: ClaimedJob) -> float:
    settings = claimed.services.settings
    if claimed.kind.lane != "chats":
        return max(settings.model_timeout_s * JOB_DEADLINE_IN_TIMEOUTS, _SHORTEST_JOB_DEADLINE_S)
    allowed_s = settings.longest_wait_for_reply_s
    waited_s = max((now() - claimed.job.created_at).total_seconds(), 0)
    # After an outage nobody is waiting any more, so the model may as well have its time.
    return allowed_s if waited_s > 2 * allowed_s else allowed_s - waited_s
