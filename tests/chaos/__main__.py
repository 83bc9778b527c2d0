"""The long chaos run: `make chaos`."""

import argparse
import json
import shutil
import sys
import tempfile
import time

from tests.chaos.promises import check_promises
from tests.chaos.run import ChaosRun

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--reviews", type=int, required=True)
parser.add_argument("--faults", type=int, required=True)
parser.add_argument("--seed", type=int, default=1)
given = parser.parse_args()

folder, started = tempfile.mkdtemp(prefix="loandesk-chaos-"), time.monotonic()
print(f"The logs are in {folder}, and stay there if the run fails.", file=sys.stderr)
with ChaosRun(folder, given.seed) as run:
    run.play(given.reviews, given.faults)
    print(json.dumps(check_promises(run) | {"seconds": round(time.monotonic() - started)}, indent=2))
shutil.rmtree(folder)
