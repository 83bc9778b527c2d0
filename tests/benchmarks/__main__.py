"""`make bench`, or `make bench ONLY="cpu latency"`. Most need PostgreSQL, Redis and an idle machine."""

import json
import sys
from contextlib import nullcontext

from tests.benchmarks import (
    api_speed,
    policy_speed,
    queue_speed,
    rate_sheet_speed,
    reading_growth,
    release_speed,
    review_speed,
    start_speed,
    trace_cost,
    webhook_speed,
)
from tests.benchmarks.rig import Rig

MEASURES = {
    "requests": review_speed.requests,
    "latency": review_speed.latency,
    "cpu": review_speed.cpu,
    "throughput": review_speed.throughput,
    "backtest": lambda rig: policy_speed.measure(),
    "rate-sheet": lambda rig: rate_sheet_speed.measure(),
    "release": lambda rig: release_speed.measure(),
    "start": start_speed.measure,
    "streams": api_speed.streams,
    "growth": api_speed.growth,
    "queue": queue_speed.measure,
    "webhooks": webhook_speed.measure,
    "traces": trace_cost.measure,
    "reading": lambda rig: reading_growth.measure(),
}
NEED_NO_SERVERS = {"backtest", "rate-sheet", "release", "reading"}

if unknown := set(sys.argv[1:]) - MEASURES.keys():
    sys.exit(f"There is no measure {', '.join(sorted(unknown))}. Choose from: {', '.join(MEASURES)}.")
names = sys.argv[1:] or list(MEASURES)
with nullcontext() if NEED_NO_SERVERS.issuperset(names) else Rig() as rig:
    for name in names:
        print(name, json.dumps(MEASURES[name](rig), indent=2), flush=True)
