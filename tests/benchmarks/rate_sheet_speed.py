"""The `us-auto` sheet against zen-engine: `python -m tests.benchmarks.rate_sheet_speed`.

Each side starts from its own ready record of raw facts, and ends with counts by tier and rate.
"""

import json
import random
from collections import Counter
from decimal import Decimal
from functools import cache

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.application.circumstances import NO_CIRCUMSTANCES
from loandesk.domain.application.facts import NO_EVIDENCE
from loandesk.domain.backtest.counts import BATCH_SIZE
from loandesk.domain.policy.batch import batches_of
from loandesk.domain.policy.evaluator import evaluate, reported
from loandesk.domain.policy.file.parsing import parse_policy
from loandesk.domain.policy.policy import PRICED_RATE
from loandesk.domain.policy.versions import example_text
from tests.benchmarks.policy_speed import ROWS, SLOW_PATH_ROWS, best_speeds, graph_paths
from tests.benchmarks.rate_sheet_graph import graph, priced_cells

ROUNDS = 5
NO_SCORE = 0


def borrower(draw):
    return {
        "credit_score": NO_SCORE if draw.random() < 0.06 else draw.randint(530, 800),
        "annual_income": draw.randrange(24_000, 150_000, 100),
        "monthly_debt": draw.randrange(2_000),
    }


def application(draw):
    price = draw.randrange(8_000, 60_000, 100)
    record = borrower(draw) | {
        "loan_type": "auto",
        "application_date": f"2026-{draw.randint(1, 12):02}-{draw.randint(1, 28):02}",
        "requested_amount": price * draw.randint(55, 128) // 100,  # so that some land on a limit
        "property_value": price,
        "term_months": draw.choice([24, 36, 37, 48, 48, 60, 60, 61, 66, 66, 67, 72, 72, 84, 84, 96]),
        "attributes": {
            "model_year": 2026 - draw.choice([*range(-1, 7), *range(14)]),
            "mileage": draw.randrange(0, 156_000, 500),
            "book_value": price * draw.randint(95, 120) // 100,
            "warranty": draw.choice([0, 0, price * draw.randint(2, 27) // 100]),
            "unpaid_repossession": draw.random() < 0.02,
            "autopay": draw.random() < 0.5,
        },
    }
    return record | {"co_borrowers": [borrower(draw)]} if draw.random() < 0.2 else record


def one_by_one(policy, applicants):
    for applicant in applicants:
        evaluation = evaluate(policy, applicant)
        tier = evaluation.tier
        yield tier and tier.name, evaluation.reported("outputs.interest_rate")


def in_batches(policy, applicants):
    """As a backtest judges them."""
    shown = cache(lambda text: None if text == "None" else reported(Decimal(text), "percent"))
    for start in range(0, len(applicants), BATCH_SIZE):
        rows = [
            (applicant, NO_EVIDENCE, NO_CIRCUMSTANCES) for applicant in applicants[start : start + BATCH_SIZE]
        ]
        [(_, batch)] = batches_of(policy, rows)
        tiers = [judgement.tier and judgement.tier.name for judgement in batch.judgements()]
        yield from zip(tiers, map(shown, map(str, batch[PRICED_RATE])), strict=True)


def cells_reached(records, answers):
    """How many priced cells hold an application that meets a tier."""
    met = {
        (2026 - record["attributes"]["model_year"], tier, record["term_months"])
        for record, (tier, _) in zip(records, answers, strict=True)
    }
    return sum(
        any(newest <= age <= oldest and tier == band and first <= term <= last for age, tier, term in met)
        for (newest, oldest), band, (first, last), _ in priced_cells()
    )


def measure():
    draw = random.Random(7)
    records = [application(draw) for _ in range(ROWS)]
    applicants = [Applicant.model_validate(record) for record in records]
    # A policy of its own for each run, so that none inherits the evaluator's preparation from another.
    fresh_policies = [parse_policy(example_text("us-auto")) for _ in range(2 * ROUNDS + 2)]
    expected = list(one_by_one(fresh_policies.pop(), applicants))
    assert list(in_batches(fresh_policies.pop(), applicants)) == expected
    assert cells_reached(records, expected) == len(priced_cells())
    paths = {
        name: lambda path=path: [(result.get("tier"), result.get("rate")) for result in path()]
        for name, path in graph_paths(graph(), records).items()
    }
    for name, path in paths.items():
        answers = path()
        assert len(answers) == (SLOW_PATH_ROWS if name == "evaluate" else ROWS)
        for record, theirs, ours in zip(records, answers, expected, strict=False):
            assert theirs == ours, f"zen-engine ({name}) gives {theirs}, and Loandesk {ours}, for {record}"
    runs = {
        "batches": lambda: Counter(in_batches(fresh_policies.pop(), applicants)),
        "one by one": lambda: Counter(one_by_one(fresh_policies.pop(), applicants)),
    }
    speeds = best_speeds(
        runs | {name: lambda path=path: Counter(path()) for name, path in paths.items()}, ROUNDS
    )
    ours, singly = speeds.pop("batches"), speeds.pop("one by one")
    fastest = max(speeds, key=speeds.get)
    return {
        "rows_that_agree": ROWS,
        "by_tier": dict(sorted(Counter(tier or "none" for tier, _ in expected).items())),
        "priced_cells_reached": len(priced_cells()),
        "with_a_co_signer": sum("co_borrowers" in record for record in records),
        "buyers_with_no_score": sum(record["credit_score"] == NO_SCORE for record in records),
        "loandesk_rows_per_cpu_s": ours,
        "zen_rows_per_cpu_s": speeds,
        "zen_fastest_path": fastest,
        "times_zen": round(ours / speeds[fastest], 2),
        "loandesk_one_by_one_rows_per_cpu_s": singly,
        "times_zen_one_by_one": round(singly / speeds["evaluate"], 2),
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
