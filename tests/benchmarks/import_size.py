"""Measures the memory and CPU time of `loandesk import` on SQLite, for files of growing size.

    python tests/benchmarks/import_size.py [ROWS...]

The rows have no ids, which is the slower case. Exits 1 if a run takes 300 MB, or if the CPU time
for each row of the largest file is more than one and a half times that of the smallest.
"""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

MAX_MB = 300
MAX_GROWTH = 1.5
HEADER = ["Name", "Loan Type", "Amount", "FICO Range", "DTI", "Employment Length", "Monthly Income", "Term"]


def write_file(path, rows):
    chance = random.Random(1)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(HEADER)
        for number in range(rows):
            score = chance.randrange(600, 840, 5)
            writer.writerow(
                [
                    f"Applicant {number}",
                    chance.choice(["home", "auto", "personal"]),
                    f"${chance.randrange(1000, 900_000):,}",
                    f"{score}-{score + 4}",
                    f"{chance.uniform(1, 55):.2f}%",
                    chance.choice(["< 1 year", "2 years", "5 years", "10+ years", "n/a"]),
                    f"{chance.uniform(1500, 20_000):.2f}",
                    chance.choice(["36 months", "60 months"]),
                ]
            )


def measure(rows):
    """CPU seconds and peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        write_file(path := Path(folder, "applicants.csv"), rows)
        others = {name: value for name, value in os.environ.items() if not name.startswith("LOANDESK_")}
        command = [sys.executable, "-m", "loandesk", "import", path, "--json"]
        with subprocess.Popen(
            command, env=others | {"LOANDESK_DATA_DIR": folder}, stdout=subprocess.PIPE
        ) as run:
            report = run.stdout.read()
            _, status, usage = os.wait4(run.pid, 0)
    if status or json.loads(report)["created"] != rows:
        sys.exit(f"Not all of the {rows:,} rows were stored.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main():
    sizes = sorted(map(int, sys.argv[1:])) or [100_000, 1_000_000]
    print("rows        CPU s   µs a row   peak MB")
    per_row, peaks = [], []
    for rows in sizes:
        seconds, megabytes = measure(rows)
        per_row.append(seconds / rows)
        peaks.append(megabytes)
        print(f"{rows:<9,} {seconds:7.1f} {per_row[-1] * 1e6:10.0f} {megabytes:9.0f}", flush=True)
    sys.exit(max(peaks) >= MAX_MB or per_row[-1] > MAX_GROWTH * per_row[0])


if __name__ == "__main__":
    main()
