"""Backtest evaluation against zen-engine: `python -m tests.benchmarks.policy_speed`.

Each side starts from its own ready record in memory and ends with counts by risk category. The peer is a
zen-engine decision table, by the fastest of its Python paths. For scale, the policy is also flattened into
one bare zen expression, which has no table, tiers or trace.
"""

import json
import random
import time
from collections import Counter
from importlib.resources import files

import zen

from loandesk.domain.application.applicant import Applicant
from loandesk.domain.backtest.counts import Backtest
from loandesk.domain.policy.evaluator import evaluate
from loandesk.domain.policy.file.parsing import parse_policy
from loandesk.reading.notes import read_notes

ROWS = 20_000
ROUNDS = 3
BATCH_SIZES = (200, 2_000)
SLOW_PATH_ROWS = 1_000
POLICY_TEXT = files("loandesk").joinpath("data/policies/sample.yaml").read_text("utf-8")


def complete_records(count):
    draw = random.Random(7)
    return [
        {
            "loan_type": draw.choice(["home", "personal", "auto"]),
            "requested_amount": draw.randrange(100_000, 10_000_000),
            "credit_score": draw.randint(580, 850),
            "stable_income_years": draw.randint(0, 24) / 2,
            "debt_to_income_ratio": round(draw.uniform(5, 55), 2),
        }
        for _ in range(count)
    ]


def tiers_of(policy):
    return [(loan_type, tier) for loan_type, part in policy.loan_types.items() for tier in part.tiers]


def decision_table(policy):
    facts = sorted({rule.fact for _, tier in tiers_of(policy) for rule in tier.conditions})
    blank = dict.fromkeys(["loan_type", *facts], "")
    rules = [
        blank
        | {"loan_type": json.dumps(loan_type), "risk": json.dumps(tier.risk_category)}
        | {rule.fact: f"{rule.limit.operator} {rule.limit.threshold}" for rule in tier.conditions}
        for loan_type, tier in tiers_of(policy)
    ] + [blank | {"risk": '"high"'}]
    table = {
        "hitPolicy": "first",
        "inputs": [{"id": name, "name": name, "field": name} for name in blank],
        "outputs": [{"id": "risk", "name": "risk", "field": "risk"}],
        "rules": [rule | {"_id": str(number)} for number, rule in enumerate(rules)],
    }
    return {
        "nodes": [
            {"id": "in", "name": "in", "type": "inputNode"},
            {"id": "table", "name": "table", "type": "decisionTableNode", "content": table},
            {"id": "out", "name": "out", "type": "outputNode"},
        ],
        "edges": [
            {"id": "a", "sourceId": "in", "targetId": "table"},
            {"id": "b", "sourceId": "table", "targetId": "out"},
        ],
    }


def bare_expression(policy):
    expression = '"high"'
    for loan_type, tier in reversed(tiers_of(policy)):
        tests = " and ".join(
            f"{rule.fact} {rule.limit.operator} {rule.limit.threshold}" for rule in tier.conditions
        )
        expression = f'loan_type == "{loan_type}" and {tests} ? "{tier.risk_category}" : ({expression})'
    return zen.compile_expression(expression)


def graph_paths(graph, records):
    """The ways to run a decision graph from Python. Each gives the result of every record that it runs on."""
    engine = zen.ZenEngine({"loader": {"type": "static", "content": {"policy": graph}}})
    decision, encoded = engine.get_decision("policy"), [json.dumps(record).encode() for record in records]

    def batches(contexts, size):
        requests = [{"key": "policy", "context": context} for context in contexts]
        chunks = [requests[start : start + size] for start in range(0, len(requests), size)]
        return lambda: (reply["data"]["result"] for chunk in chunks for reply in engine.evaluate_batch(chunk))

    return {
        "evaluate": lambda: (decision.evaluate(row)["result"] for row in records[:SLOW_PATH_ROWS]),
        **{f"batches of {size} dicts": batches(records, size) for size in BATCH_SIZES},
        **{f"batches of {size} JSON texts": batches(encoded, size) for size in BATCH_SIZES},
    }


def zen_paths(policy, records):
    """Each path gives the category of every record that it runs on."""
    expression, encoded = bare_expression(policy), [json.dumps(record).encode() for record in records]
    return {
        f"table, {name}": lambda path=path: [result["risk"] for result in path()]
        for name, path in graph_paths(decision_table(policy), records).items()
    } | {"bare expression": lambda: [expression.evaluate(row) for row in encoded]}


def best_speeds(runs, rounds=ROUNDS):
    """Rows a CPU second, for runs that each give a Counter. They take turns, so noise falls on all alike."""
    speeds = dict.fromkeys(runs, 0)
    for _ in range(rounds):
        for name, run in runs.items():
            started = time.process_time()
            rows = run().total()
            speeds[name] = max(speeds[name], round(rows / (time.process_time() - started)))
    return speeds


def measure():
    policy, records = parse_policy(POLICY_TEXT), complete_records(ROWS)
    applicants = [Applicant.model_validate(record) for record in records]
    expected = [evaluate(policy, applicant).risk_category for applicant in applicants]
    paths = zen_paths(policy, records)
    for name, path in paths.items():
        categories = path()
        assert len(categories) >= SLOW_PATH_ROWS
        assert categories == expected[: len(categories)], f"zen-engine ({name}) disagrees with Loandesk"

    def backtest():
        tally = Backtest(fresh_policies.pop())
        for applicant in applicants:
            tally.add(applicant, evidence=read_notes(applicant))
        return Counter(tally.report().risk_category)

    # A policy of its own for each run, so that none inherits the evaluator's preparation from another.
    fresh_policies = [parse_policy(POLICY_TEXT) for _ in range(ROUNDS + 1)]
    assert backtest() == Counter(expected)
    runs = {"loandesk": backtest} | {name: lambda path=path: Counter(path()) for name, path in paths.items()}
    speeds = best_speeds(runs)
    ours, expression = speeds.pop("loandesk"), speeds["bare expression"]
    fastest = max((name for name in speeds if name.startswith("table")), key=speeds.get)
    return {
        "rows": ROWS,
        "loandesk_rows_per_cpu_s": ours,
        "zen_rows_per_cpu_s": speeds,
        "zen_fastest_table_path": fastest,
        "times_zen_table": round(ours / speeds[fastest], 2),
        "times_zen_bare_expression": round(ours / expression, 2),
    }


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
