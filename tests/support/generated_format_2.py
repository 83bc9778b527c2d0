"""Seeded policies of format 2, and applications with ranges in them, for property tests."""

from tests.support.policies import format_2_text

TOP = {
    "facts": {
        "reserves": {"type": "money", "may_change": True},
        "use": {"type": "choice", "values": ["own", "let"]},
        "card_use": "percent",
        "new": "yes_no",
    },
    "formulas": {
        "reserve_months": "reserves / housing_payment",
        "spare": "annual_income / 12 - monthly_debt - housing_payment",
        "points": "(credit_score - 600) / 10 * max(1, stable_income / 2 years) - if(card_use > 50%, 5, 0)",
    },
}
SCORES, PERCENTS, TERMS = (600, 650, 680, 730), (20, 30, 36, 43, 60), (36, 60, 84)


def comparison(draw):
    sign, pick = draw.choice([">=", ">"]), draw.choice
    under = pick(["<=", "<"])
    return pick(
        [
            f"credit_score {sign} {pick(SCORES)}",
            f"credit_score {sign} {pick(SCORES)}",
            f"debt_to_income_ratio {under} {pick(PERCENTS)}%",
            f"loan_to_value {under} {pick([70, 80, 95])}%",
            f"loan_to_value {under} most",
            f"stable_income {sign} {pick([7, 24, 36])} months",
            f"monthly_payment {under} {pick([10, 15])}% * annual_income / 12",
            f"reserve_months {sign} {pick([2, 6])}",
            f"spare {sign} {pick([1000, 3000])} * borrowers",
            f"points {sign} {pick([3, 8, 20])}",
            f"card_use {pick(['<', '<=', '!='])} {pick(PERCENTS)}%",
            f"card_use * requested_amount {under} annual_income / 10",
            f"interest_rate {under} {pick([5, 7])}%",
            f"term_months <= {pick(TERMS)} or requested_amount >= 30_000",
            "use == own",
            "not new",
            "most is missing",
        ]
    )


def condition(draw):
    one, other, third = (comparison(draw) for _ in range(3))
    joined = [
        f"{one} or {other}",
        f"({one}) and ({other})",
        f"not ({one})",
        {"at_least": 2, "of": [one, other, third]},
    ]
    return draw.choice(joined) if draw.random() < 0.3 else one


def table(draw, values):
    def cell(edges, unit=""):
        low, high = sorted(draw.sample(edges, 2))
        return draw.choice(["-", f">= {low}{unit}", f"< {high}{unit}", f"{low}..{high}{unit}"])

    rows = [[cell(SCORES), cell(PERCENTS, "%"), cell(TERMS), draw.choice(values)] for _ in range(5)]
    rows += [["-", "-", "-", draw.choice(values)]] * (draw.random() < 0.8)
    return {"inputs": ["credit_score", "card_use", "term_months"], "rows": rows}


def tiers(draw):
    return [
        {
            "name": f"t{at}",
            "risk_category": "low",
            "conditions": [condition(draw) for _ in range(draw.randint(1, 3))],
        }
        for at in range(draw.randint(1, 4))
    ]


def loan_type(draw):
    return {
        "credit_score": draw.choice(["lowest", "highest", "average", "first"]),
        "require": [condition(draw) for _ in range(draw.randint(0, 1))],
        "tables": {"rate": table(draw, ["4%", "6%", "6%"]), "most": table(draw, ["80%", "95%", "unknown"])},
        "outputs": {
            "interest_rate": "min(rate + if(loan_to_value > 80%, 2%, 0%), 7%)",
            "room": "max(spare, 0)",
        },
        "stipulations": [{"text": "Proof", "when": comparison(draw)}],
    }


def text_of(tiers, loan_type):
    return format_2_text(*tiers, top=TOP, **loan_type)


# Each range, and some of the points inside it, which take in its ends and each limit that it holds.
_SCORES = {"640-660": [640, 649, 650, 651, 660], "680-729": [680, 700, 729], "725+": [725, 730, 731, 900]}
_PERCENTS = {"20%-<30%": [20, 25, 29.99], "<20%": [0, 19.99], ">60%": [60.01, 300], "30%-43%": [30, 36, 43]}
_YEARS = {"10+ years": [10, 40], "< 1 year": [0, "7 months", 0.99], "1-3 years": [1, 2, 3]}


class Open:
    """A value that is given as `written`, and is in truth one of `points`."""

    def __init__(self, written, points):
        self.written, self.points = written, points


def open_record(draw):
    def usually(*values):
        return draw.choice(values) if draw.random() < 0.95 else None

    def perhaps(ranges, *values):
        return Open(*draw.choice(list(ranges.items()))) if draw.random() < 0.4 else usually(*values)

    other = {
        "annual_income": perhaps({None: [0, 30_000, 10**7]}, 20_000) or 0,
        "monthly_debt": perhaps({None: [0, 900, 10**5]}, 200) or 0,
        "credit_score": perhaps(_SCORES | {None: [250, 700, 900]}, 620, 760) or "NH",
    }
    has_other = draw.random() < 0.3
    return {
        "loan_type": "home",
        "requested_amount": draw.choice([12_000, 28_000.5, 45_000]),
        "property_value": usually(30_000, 50_000),
        "down_payment": usually(0, 5_000),
        "term_months": usually(*TERMS),
        "interest_rate": perhaps({"4%-<6%": [4, 5, 5.99]}, None, None, 5),
        "annual_income": draw.choice([40_000, 90_000]) if has_other else usually(40_000, 90_000),
        "monthly_debt": draw.choice([0, 1_200]) if has_other else usually(0, 1_200),
        "credit_score": perhaps(_SCORES, 590, 650, 679, 750) or (700 if has_other else None),
        "debt_to_income_ratio": perhaps(_PERCENTS, None, None, 36) if draw.random() < 0.4 else None,
        "stable_income_years": perhaps(_YEARS, 0.5, 2, 6),
        "co_borrowers": [other] if has_other else None,
        "attributes": {
            "reserves": usually(500, 9_000),
            "use": usually("own", "own", "let"),
            "card_use": perhaps(_PERCENTS, 10, 36, 70),
            "new": usually(True, False),
        },
    }


def filled(value, choose):
    """With `choose` applied to each open value in it."""
    if isinstance(value, dict):
        return {name: filled(each, choose) for name, each in value.items()}
    if isinstance(value, list):
        return [filled(each, choose) for each in value]
    return choose(value) if isinstance(value, Open) else value
