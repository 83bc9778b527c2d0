"""The `us-auto` sheet as a zen-engine decision graph. Only the rates are read from the policy's file."""

import json
from itertools import pairwise

import yaml

from loandesk.domain.policy.versions import example_text

# Bureaus send 0 for a person who has no score, and that person is left out of the average.
FIGURES = {
    "scores": "filter(flatten([[credit_score], map(co_borrowers ?? [], #.credit_score)]), # > 0)",
    "score": "len($.scores) > 0 ? avg($.scores) : 0",
    "income": "annual_income + sum(map(co_borrowers ?? [], #.annual_income))",
    "debt": "monthly_debt + sum(map(co_borrowers ?? [], #.monthly_debt))",
    "vehicle_age": "d(application_date).year() - attributes.model_year",
    "value": "min([property_value, 0.95 * attributes.book_value])",
    "ltv": "100 * requested_amount / $.value",
}
BANDS = [  # the score, its band, and that band's loan-to-value limit
    ("0", '"C"', "110"),
    (">= 730", '"A"', "125"),
    (">= 680", '"B"', "115"),
    (">= 650", '"C"', "110"),
    (">= 600", '"D"', "100"),
    ("", '"E"', "90"),
]
# A term that isn't offered has no row in the grid, so it has no base rate.
VERDICT = {
    "rate": """base_rate == null ? null : min([18, max([4.25, base_rate
        + (ltv > 100 ? 0.5 : 0) + (attributes.mileage > 100000 ? 1 : 0)
        - (attributes.autopay ? 0.25 : 0) - (ltv <= 80 ? 0.25 : 0)])])""",
    "tier": """$.rate != null and ltv <= max_ltv and (score == 0 or score >= 550)
        and vehicle_age in [-1..12] and attributes.mileage <= 150000 and not attributes.unpaid_repossession
        and attributes.warranty <= 0.25 * value and (term_months <= 66 or requested_amount >= 20000)
        and debt + round(requested_amount * $.rate / 1200 / (1 - 1 / (1 + $.rate / 1200) ^ term_months), 2)
            <= income / 24
        ? band : null""",
}


def priced_cells():
    """Each as its vehicle ages, band, terms and rate. The ages and terms are closed intervals."""
    grid = yaml.safe_load(example_text("us-auto"))["tables"]["base_rate"]
    ages = {"<= 2": (-1, 2), "<= 6": (3, 6), "> 6": (7, 99)}
    terms = [(last + 1, longest) for last, longest in pairwise([0, 36, 48, 60, 66, 72, 84])]
    return [
        (ages[age], band, months, rate.removesuffix("%"))
        for age, band, *rates in grid["rows"]
        for months, rate in zip(terms, rates, strict=False)
        if rate != "unknown"
    ]


def expressions(formulas, pass_through):
    listed = [{"id": key, "key": key, "value": " ".join(text.split())} for key, text in formulas.items()]
    return {"type": "expressionNode", "content": {"expressions": listed, "passThrough": pass_through}}


def table(inputs, outputs, rows):
    columns = {
        side: [{"id": name, "name": name, "field": name} for name in names]
        for side, names in (("inputs", inputs), ("outputs", outputs))
    }
    rules = [dict(zip(["_id", *inputs, *outputs], [str(n), *row], strict=True)) for n, row in enumerate(rows)]
    content = {"hitPolicy": "first", "passThrough": True, "rules": rules, **columns}
    return {"type": "decisionTableNode", "content": content}


def graph():
    rates = [
        (json.dumps(band), "[{}..{}]".format(*ages), "[{}..{}]".format(*terms), rate)
        for ages, band, terms, rate in priced_cells()
    ]
    nodes = {
        "application": {"type": "inputNode"},
        "figures": expressions(FIGURES, pass_through=True),
        "band": table(["score"], ["band", "max_ltv"], BANDS),
        "grid": table(["band", "vehicle_age", "term_months"], ["base_rate"], rates),
        "verdict": expressions(VERDICT, pass_through=False),
        "result": {"type": "outputNode"},
    }
    return {
        "nodes": [{"id": name, "name": name, **node} for name, node in nodes.items()],
        "edges": [{"id": to, "sourceId": source, "targetId": to} for source, to in pairwise(nodes)],
    }
