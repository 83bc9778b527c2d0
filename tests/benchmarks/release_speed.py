"""A format 1 backtest against the release's: `python -m tests.benchmarks.release_speed`.

Each tree runs the records of its own `policy_speed` in a new process, and the two take turns.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.release import unpack
from tests.support.processes import REPOSITORY

ROUNDS = 9
# The release's backtest reads the notes itself, and this one is given what was read.
ONE_ROUND = """
import json, time
import loandesk
from tests.benchmarks import policy_speed as tree

applicants = [tree.Applicant.model_validate(record) for record in tree.complete_records(tree.ROWS)]
read_notes, times = getattr(tree, "read_notes", None), []
for _ in range(5):
    policy = tree.parse_policy(tree.POLICY_TEXT)
    started = time.process_time()
    tally = tree.Backtest(policy)
    if read_notes:
        for applicant in applicants:
            tally.add(applicant, evidence=read_notes(applicant))
    else:
        for applicant in applicants:
            tally.add(applicant)
    counts = tally.report().risk_category
    times.append(time.process_time() - started)
print(json.dumps({"speed": round(tree.ROWS / min(times)), "counts": counts, "package": loandesk.__file__}))
"""


def one_round(tree):
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tree), str(tree / "service")])}
    found = json.loads(subprocess.check_output([sys.executable, "-c", ONE_ROUND], cwd=tree, env=environment))
    assert Path(found["package"]).is_relative_to(tree), "another copy of Loandesk was imported"
    return found


def measure():
    with tempfile.TemporaryDirectory() as folder:
        release = unpack(Path(folder) / "release")
        rounds = [(one_round(REPOSITORY), one_round(release)) for _ in range(ROUNDS)]
    assert all(ours["counts"] == release["counts"] for ours, release in rounds), "the release disagrees"
    ratios = [round(ours["speed"] / release["speed"], 2) for ours, release in rounds]
    return {
        "loandesk_rows_per_cpu_s": max(ours["speed"] for ours, _ in rounds),
        "release_rows_per_cpu_s": max(release["speed"] for _, release in rounds),
        "times_release_by_round": ratios,
        "times_release": median(ratios),
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
