"""Scores the model that LOANDESK_MODEL names on invented pay slips and statements, through a real service.

Run it with `python -m tests.benchmarks.real_documents [FOLDER]`. The folder holds the files and `truth.json`.
"""

import json
import os
import sys
import tempfile
from collections import Counter
from decimal import Decimal
from pathlib import Path

from tests.support.desk import WAIT, Desk, fresh_id

SCORED = Path(__file__).parents[1] / "data/documents/scored"
PERIODS_A_YEAR = {"weekly": 52, "every_two_weeks": 26, "twice_a_month": 24, "monthly": 12}
INFLATED = 1.2


def main(folder):
    settings = {name[9:].lower(): value for name, value in os.environ.items() if name.startswith("LOANDESK_")}
    totals = Counter()
    with tempfile.TemporaryDirectory() as home:
        desk = Desk(home, **settings | {"model_use": "reading"}).start()
        try:
            for truth in json.loads((folder / "truth.json").read_text()):
                counts, misread = score(desk, folder, truth)
                totals.update(counts)
                print(truth["file"], json.dumps(+counts), *misread, sep="\n  ", flush=True)
        finally:
            desk.close()
    print(json.dumps(totals, indent=2))


def score(desk, folder, truth):
    figures, applicant_id = truth["figures"], fresh_id()
    record = {"name": truth["name"], "currency": truth["currency"], "loan_type": "home"}
    record |= {"requested_amount": 1000, "application_date": figures.get("pay_date") or figures["period_end"]}
    desk.api.put(f"/applicants/{applicant_id}", json=record).raise_for_status()
    file = {"file": (truth["file"], (folder / truth["file"]).read_bytes())}
    address = desk.api.post(f"/applicants/{applicant_id}/documents", files=file).headers["location"]
    while not (document := desk.api.get(address, headers=WAIT).json())["finished_at"]:
        pass
    read = {name: figure["value"] for name, figure in document["figures"].items()} | (
        document["statement"] or {}
    )
    printed = {name: value for name, value in figures.items() if value is not None}
    misread = [
        f"{name}: {read.get(name)} for {value}"
        for name, value in printed.items()
        if not same(read.get(name), value)
    ]
    counts = Counter(documents=1, figures=len(printed), figures_right=len(printed) - len(misread))
    reading = desk.get(f"{address}/steps")["items"][-1]["output"].get("reading", {})
    wanted = Counter((each["date"], Decimal(each["amount"])) for each in truth.get("transactions") or ())
    found = Counter(
        (each["day"], Decimal(str(each["amount"])))
        for statement in reading.get("statements", ())
        for each in statement.get("transactions", ())
    )
    counts.update(transactions=wanted.total(), transactions_right=(wanted & found).total())
    counts.update(
        transactions_invented=(found - wanted).total(), left_to_a_person=bool(document["needs_figures"])
    )
    is_accused = document["adds_up"] is False
    counts.update(altered=truth["altered"], alterations_caught=truth["altered"] and is_accused)
    counts.update(wrongly_said_not_to_add_up=is_accused and not truth["altered"])
    counts.update(
        {
            f"{truth['kind']}_{name}": document["cost"][name]
            for name in ("model_calls", "input_tokens", "output_tokens")
        }
    )
    for fact, stated, true in claims(truth):
        result = desk.review(record | {fact: stated}, applicant_id)["result"]
        verified = [
            each for each in result["verifications"] if each["fact"] == fact and each["outcome"] == "verified"
        ]
        is_true = stated == true
        counts.update({"true_claims" if is_true else "false_claims": 1})
        counts.update(true_claims_verified=is_true and bool(verified))
        counts.update(wrong_figures_verified=any(not is_true or each["found"] != true for each in verified))
    return counts, misread


def claims(truth):
    """A fact, what an applicant might state of it, and what is so. An altered statement proves nothing."""
    figures = truth["figures"]
    if truth["kind"] == "pay_slip":
        true, printed = (
            float(truth["true_annual_pay"]),
            Decimal(figures["gross_pay"]) * PERIODS_A_YEAR[figures["frequency"]],
        )
        return [
            ("annual_income", each, true) for each in dict.fromkeys([float(printed), round(true * INFLATED)])
        ]
    closing = float(figures["closing_balance"])
    true = None if truth["altered"] else closing
    return [("down_payment", each, true) for each in (closing, round(closing * INFLATED)) if each > 0]


def same(read, printed):
    if isinstance(read, int | float):
        return Decimal(str(read)) == Decimal(printed)
    return read is not None and read.casefold().rstrip(".") == printed.casefold().rstrip(".")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else SCORED)
