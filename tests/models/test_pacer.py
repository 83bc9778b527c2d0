"""The pacer against a simulated provider, on a simulated clock."""

import heapq
import itertools

import pytest

from loandesk.llm.pacer import Pacer


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def simulate(limit_at, retry_after_s, callers=64, seconds=600):
    """Gives the times of the accepted calls, and of the refused ones."""
    clock, order = Clock(), itertools.count()
    pacer = Pacer(clock)
    events = [(0.0, next(order), "book", None) for _ in range(callers)]
    accepted, refused, allowance, filled_at = [], [], limit_at(0), 0.0

    def later(at, what, detail=None):
        heapq.heappush(events, (at, next(order), what, detail))

    while clock.now < seconds:
        clock.now, _, what, detail = heapq.heappop(events)
        if what == "book" or (what == "go" and not pacer.holds(detail)):
            booking = pacer.book(live=False)
            later(booking.at, "go", booking)
        elif what == "refused":
            pacer.limited(detail, retry_after_s)
            later(clock.now, "book")
        else:
            sent_at, limit = pacer.sending(), limit_at(clock.now)
            allowance, filled_at = min(allowance + (clock.now - filled_at) * limit, max(limit, 1)), clock.now
            if allowance >= 1:
                allowance -= 1
                accepted.append(clock.now)
                later(clock.now + 0.5, "book")
            else:
                refused.append(clock.now)
                later(clock.now + 0.05, "refused", sent_at)
    return accepted, refused


@pytest.mark.parametrize("retry_after_s", [1, None])
@pytest.mark.parametrize("limit", [3, 10, 50])
def test_calls_settle_near_the_limit_and_few_are_refused(limit, retry_after_s):
    accepted, refused = simulate(lambda at: limit, retry_after_s)

    assert len(accepted) > 0.8 * limit * 600
    assert len([at for at in refused if at > 30]) < 0.05 * len(accepted)


def test_the_pace_comes_back_within_a_minute_and_a_half_of_a_storm():
    accepted, _ = simulate(lambda at: 3 if at < 30 else 0 if at < 150 else 1000, None, seconds=250)

    assert len([at for at in accepted if 240 <= at < 250]) > 0.9 * 64 / 0.5 * 10


def test_a_live_call_goes_ahead_of_a_batch():
    clock = Clock()
    pacer = Pacer(clock)
    for clock.now in (0, 1):
        pacer.limited([pacer.sending() for _ in range(10)][-1], 1)
    clock.now = 2

    batch = [pacer.book(live=False).at for _ in range(20)]

    assert pacer.book(live=True).at == batch[0] == 2 < batch[1]
