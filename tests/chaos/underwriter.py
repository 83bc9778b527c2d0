"""Decides one in five of a chaos run's reviews, as the feed tells of their end."""

import itertools
from concurrent.futures import ThreadPoolExecutor

from tests.chaos.calling import until_accepted

_ONE_IN = 5
_CHOICES = ({"outcome": "approved"}, {"outcome": "denied", "reason_codes": ["insufficient_income"]})


class Underwriter:
    def __init__(self, run):
        self.decisions = {}  # by review id, as each was accepted
        self._run, self._client = run, run.desk.as_role("underwriter")
        self._ended, self._deciding, self._threads = itertools.count(), [], ThreadPoolExecutor(2)

    def hear_of(self, event):
        if event["type"] == "review.completed":
            turn, passed_over = divmod(next(self._ended), _ONE_IN)
            if not passed_over:
                self._deciding.append(self._threads.submit(self._decide, event["data"]["review_id"], turn))

    def stop(self):
        """Finishes the decisions that are under way, and raises what any of them met."""
        self._threads.shutdown(cancel_futures=True)
        while self._deciding:
            if not (each := self._deciding.pop()).cancelled():
                each.result()

    def _decide(self, review_id, turn):
        # A decision against the advice needs a note.
        body = _CHOICES[turn % len(_CHOICES)] | {"note": f"Decision number {turn}"}

        def send():
            headers = {"Idempotency-Key": review_id}
            return self._client.post(f"/reviews/{review_id}/decisions", json=body, headers=headers)

        decision = until_accepted(self._run, "decision", send, twice=turn % 5 == 0)
        assert decision.items() >= body.items(), decision
        self.decisions[review_id] = decision
