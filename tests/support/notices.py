"""What the tests of notices share."""

import shutil

from tests.support.processes import REPOSITORY

FORMAT_1 = REPOSITORY / "tests/data/notices/format-1"
LOW_SCORE = "credit_score_below_minimum"
REPORT = {
    "score": 570,
    "score_date": "2026-01-15",
    "score_range": {"low": 300, "high": 850},
    "key_factors": ["Serious delinquency", "Too many recent inquiries"],
}


def with_lender(folder):
    """Leaves in the folder only a US lender.yaml that lacks nothing."""
    for file in folder.iterdir():
        file.unlink()
    shutil.copy(FORMAT_1 / "lender.yaml", folder)
    return folder


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")
