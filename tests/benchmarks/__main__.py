"""`make bench`, or `make bench ONLY="cpu latency"`. It needs PostgreSQL, Redis and an idle machine."""

import json
import sys

from tests.benchmarks import api_speed, policy_speed, review_speed
from tests.benchmarks.rig import Rig

MEASURES = {
    "requests": review_speed.requests,
    "latency": review_speed.latency,
    "cpu": review_speed.cpu,
    "throughput": review_speed.throughput,
    "backtest": lambda rig: policy_speed.measure(),
    "streams": api_speed.streams,
    "growth": api_speed.growth,
}

if unknown := set(sys.argv[1:]) - MEASURES.keys():
    sys.exit(f"There is no measure {', '.join(sorted(unknown))}. Choose from: {', '.join(MEASURES)}.")
with Rig() as rig:
    for name in sys.argv[1:] or MEASURES:
        print(name, json.dumps(MEASURES[name](rig), indent=2), flush=True)
