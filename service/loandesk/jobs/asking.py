"""Asking the model on a job's account: a ledger row before each request, and the reply stored after it."""

import json
import random
from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import Connection

from loandesk.domain.values import now
from loandesk.jobs.budget import BudgetInDoubt, budget_of, check_budget
from loandesk.jobs.claimed_job import Cancelled, ClaimedJob, Stopping
from loandesk.jobs.waiting import Waiter
from loandesk.llm.causes import ABOUT_ONE_REQUEST, ADVICE
from loandesk.llm.dialect import Draft
from loandesk.llm.exchange import ModelUnavailable, Reply, Request
from loandesk.llm.gateway import Gateway
from loandesk.llm.spans import chat_span, note_reply
from loandesk.logs import log
from loandesk.store import calls, usage
from loandesk.store.calls import Call
from loandesk.store.leases import JobFlags

_BUDGET_RECHECK_S = 0.1
_TRIVIAL_REQUEST = "This only tests the connection. Reply with as little JSON as you can."


class Asker:
    def __init__(self, claimed: ClaimedJob, gateway: Gateway) -> None:
        self._claimed, self._gateway = claimed, gateway
        self._settings = claimed.services.settings
        self._waiter = Waiter(claimed, gateway)
        self._stored: dict[str, deque[Reply]] = defaultdict(deque)
        self._failed_before: set[str] = set()  # the steps for which this batch job has already waited
        self._uncounted = 0
        for call in claimed.calls:
            if call.reply:
                reply = Reply.model_validate_json(call.reply)
                self._uncounted += self._is_uncounted(reply)
                if reply.answered:
                    self._stored[call.step_key].append(reply)
                elif claimed.is_batch and reply.outcome in ("error", "timeout"):
                    self._failed_before.add(call.step_key)

    def ask(
        self, key: str, agent: str, request: Request, listener: Callable[[], Callable[[str], None]]
    ) -> Reply:
        """`listener` gives what receives the text, anew for each request. Raises ModelUnavailable."""
        if self._stored[key]:
            return self._stored[key].popleft()
        try:
            with self._gateway.breaker.admitted(self._waiter.time_left_s):
                return self._ask_with_retries(key, agent, request, listener)
        except ModelUnavailable as error:
            if error.cause == "request_refused" and self._waiter.patience_left_s > 0:
                self._wait_if_all_is_refused(key, agent, request)
            self._waiter.postpone_if_batch(error)
            raise

    def _wait_if_all_is_refused(self, key: str, agent: str, request: Request) -> None:
        """Some providers answer a bad key or an empty account with a plain 400. A trivial request tells."""
        trivial = replace(request, messages=({"role": "user", "content": _TRIVIAL_REQUEST},))
        try:
            self._ask_with_retries(f"{key}/probe", agent, trivial, lambda: lambda piece: None)
        except ModelUnavailable as error:
            if error.cause == "request_refused":
                self._gateway.breaker.record(answered=False)
                error = ModelUnavailable("every_request_refused", may_pass=True)
            self._waiter.postpone_if_batch(error)

    def _ask_with_retries(
        self, key: str, agent: str, request: Request, listener: Callable[[], Callable[[str], None]]
    ) -> Reply:
        draft, failures = Draft(self._gateway.dialect, request), 0
        while True:
            self._waiter.wait_for_turn()
            call = self._open(key, agent, request, draft)
            within_s = min(self._settings.model_timeout_s, self._waiter.time_left_s)
            with chat_span(self._settings, draft.body, agent, call.number) as span:
                reply = self._gateway.send(draft, listener(), within_s)
                note_reply(span, reply)
            self._finish(call, reply)
            if reply.outcome == "timeout" and within_s < self._settings.model_timeout_s:
                raise ModelUnavailable("deadline", may_pass=True)  # which doesn't show that the model is down
            self._tell_breaker(key, reply, draft)
            if reply.cause is None:
                return reply
            log.warning(
                "model_call_failed",
                agent=agent,
                outcome=reply.outcome,
                cause=reply.cause,
                http_status=reply.http_status,
                detail=ADVICE[reply.cause],
            )
            if not draft.has_changed:
                failures += 1
                self._waiter.back_off(reply, failures)
            draft.refresh()

    def _tell_breaker(self, key: str, reply: Reply, draft: Draft) -> None:
        if reply.outcome in ("rate_limited", "unsupported") or reply.cause == "request_refused":
            return  # these show neither that the model works nor that it is down
        if reply.answered or draft.has_changed or reply.cause in ABOUT_ONE_REQUEST:
            self._gateway.breaker.record(answered=True)
        # A request that always fails must not keep others from the model, so it counts in one run only.
        elif key not in self._failed_before:
            self._gateway.breaker.record(answered=False)

    def _is_uncounted(self, reply: Reply) -> bool:
        """Adapting to a server, or waiting for it, costs nothing, so it doesn't use up the job's calls."""
        return reply.outcome == "unsupported" or (reply.never_ran and self._claimed.is_batch)

    def _open(self, key: str, agent: str, request: Request, draft: Draft) -> Call:
        budgeted = self._settings.daily_budget_usd is not None
        reserved = self._gateway.most_it_can_cost(draft) if budgeted else 0
        while True:
            if self._claimed.stopping.is_set():
                raise Stopping
            self._waiter.check_time_left()
            try:
                return self._add_to_ledger(key, agent, request, reserved)
            except BudgetInDoubt:
                self._claimed.stopping.wait(_BUDGET_RECHECK_S * random.uniform(1, 3))

    def _add_to_ledger(self, key: str, agent: str, request: Request, reserved: int) -> Call:
        claimed, daily_usd = self._claimed, self._settings.daily_budget_usd
        budget = None if daily_usd is None else budget_of(daily_usd)

        def add(conn: Connection, flags: JobFlags) -> None:
            if flags.cancel_requested:
                raise Cancelled
            if budget is not None:
                check_budget(conn, call, budget)
            calls.open_call(conn, call)

        with claimed.lock:
            if len(claimed.calls) - self._uncounted >= self._settings.max_calls_per_review:
                raise ModelUnavailable("call_limit")
            started_at = now()
            call = Call(
                job_id=claimed.job.id,
                number=len(claimed.calls) + 1,
                step_key=key,
                agent=agent,
                model=self._gateway.model,
                audience=claimed.kind.audience,
                prompt_hash=request.prompt.hash,
                reserved_nano_usd=reserved,
                day=started_at.date().isoformat(),
                started_at=started_at,
            )
            claimed.write_call(call, add, budget)
            claimed.calls.append(call)
        return call

    def _finish(self, opened: Call, reply: Reply) -> None:
        price, used = self._gateway.prices.of_reply(reply), reply.usage
        call = replace(
            opened,
            outcome=reply.outcome,
            reply=reply.model_dump_json(exclude_defaults=True),
            input_tokens=used.input_tokens if used else None,
            output_tokens=used.output_tokens if used else None,
            cached_tokens=used.cached_tokens if used else None,
            nano_usd=price.nano_usd if price else None,
            rates=json.dumps(price.rates) if price and price.rates else None,
            finished_at=now(),
        )

        def store(conn: Connection, _flags: JobFlags) -> None:
            calls.finish_call(conn, call)
            usage.add(conn, [call])

        with self._claimed.lock:
            self._claimed.write_call(call, store)
            self._claimed.calls[call.number - 1] = call
            self._uncounted += self._is_uncounted(reply)
