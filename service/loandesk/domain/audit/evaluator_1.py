"""Evaluator 1, kept so that the reviews that it judged can be checked for ever. Never correct it.

It shares no rule with today's evaluator, on purpose. It works on the record and the policy as they were
stored, so it has none of the checks that they passed then.
"""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from loandesk.domain.values import Json, to_decimal, to_number
from loandesk.domain.yaml_file import load_yaml

_UNBOUNDED = Decimal("Infinity")
_AMOUNTS = ("requested_amount", "annual_income", "monthly_debt", "property_value", "down_payment")
_LOAN_TYPES = {
    **dict.fromkeys(("mortgage", "housing", "house", "home_mortgage", "home_purchase"), "home"),
    **dict.fromkeys(("car", "vehicle", "automobile"), "auto"),
}
_RULE = re.compile(
    r"(?P<fact>[\w.][\w. -]*?) ?(?P<operator>[<>=!≥≤≠]{1,2}) ?(?P<sign>[-−]?)(?:(?:[$€£₹]|Rs\.?) ?)?"
    r"(?P<number>\.?[0-9](?:[0-9.,_' ]*[0-9])?) ?(?P<unit>%|[A-Za-z]+)?"
)
_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,18})?"
_SCORE = re.compile(rf"(-?{_NUMBER})(?:\s*(?:-|–|—|to)\s*({_NUMBER})|\s*(\+))?")
_DURATION = re.compile(
    rf"(?:(?P<under><|less than|under)|(?P<over>>=?|more than|over|at least))?\s*(?P<low>{_NUMBER})"
    rf"(?:\s*(?:-|–|—|to)\s*(?P<high>{_NUMBER}))?\s*(?P<plus>\+)?\s*"
    r"(?:(?P<months>months?|mos?)|(?:years?|yrs?|y)"
    r"(?:,?\s*(?:and )?(?P<extra>[0-9]{1,2})\s*(?:months?|mos?))?)?"
    r"\s*(?P<or_more>\+|or more)?"
)


class _Range(NamedTuple):
    low: Decimal
    high: Decimal
    high_exclusive: bool = False
    source: str = "record"
    quote: str | None = None


class _Rule(NamedTuple):
    text: str
    fact: str
    operator: str
    limit: Decimal


def judge(policy_text: str, record: Json, claimed_facts: Json) -> Json:
    """The result's `policy_status`, `tier`, `risk_category`, `checks` and `facts`."""
    policy = _policy(policy_text)
    loan_type = policy["loan_types"].get(_loan_type_key(record["loan_type"]), {"tiers": []})
    rate = loan_type.get("assumed_rate")
    facts = _facts(record, _bare_percent(rate.replace(",", ".")) if rate else None)
    if (tenure := claimed_facts.get("stable_income_years")) and tenure["source"] == "notes":
        facts.setdefault("stable_income_years", _as_claimed(tenure))
    currencies = {code.upper() for code in (record.get("currency"), policy.get("currency")) if code}
    foreign = (*_AMOUNTS, "monthly_payment") if len(currencies) > 1 else ()
    comparable = {name: fact for name, fact in facts.items() if name not in foreign}
    return _judge_tiers(loan_type["tiers"], comparable) | {
        "facts": {name: _as_json(fact) for name, fact in facts.items()}
    }


def _judge_tiers(tiers: list[Json], facts: dict[str, _Range]) -> Json:
    def check(tier: Json, part: str) -> list[Json]:
        rules = (_rule(item if isinstance(item, str) else item["rule"]) for item in tier.get(part) or [])
        return [
            {
                "tier": tier["name"].strip(),
                "condition": rule.text,
                "fact": rule.fact,
                "outcome": _outcome(rule, facts.get(rule.fact)),
            }
            for rule in rules
        ]

    checks: list[Json] = []
    met, undecided, applies = None, False, False
    for tier in tiers:
        band = check(tier, "applies_when")
        if any(each["outcome"] == "not_met" for each in band):
            continue
        own = check(tier, "conditions") + [each for each in band if each["outcome"] == "unknown"]
        outcomes = {each["outcome"] for each in own}
        checks, applies = checks + own, True
        undecided = undecided or "not_met" not in outcomes
        met = met or (tier if outcomes <= {"met"} else None)
    status = "met" if met else "insufficient_data" if undecided else "not_met" if applies else "no_policy"
    without_a_tier = "high" if status == "not_met" else "unknown"
    return {
        "policy_status": status,
        "tier": met["name"].strip() if met else None,
        "risk_category": met["risk_category"].strip().lower() if met else without_a_tier,
        "checks": checks,
    }


def _outcome(rule: _Rule, fact: _Range | None) -> str:
    if fact is None:
        return "unknown"
    below, at, above = (sign in rule.operator for sign in "<=>")
    answers = {below} if fact.low < rule.limit else set()
    answers |= {above} if fact.high > rule.limit else set()
    if fact.low <= rule.limit <= fact.high and not (fact.high_exclusive and fact.high == rule.limit):
        answers.add(at)
    return "unknown" if len(answers) > 1 else "met" if answers.pop() else "not_met"


@lru_cache(maxsize=64)
def _policy(text: str) -> Json:
    policy: Json = load_yaml(text).value
    return policy | {
        "loan_types": {_loan_type_key(name): part for name, part in policy["loan_types"].items()}
    }


def _loan_type_key(text: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", text))
    words = re.findall(r"[^\W_]+", spaced.lower())
    key = "_".join([word for word in words if word not in ("loan", "loans")] or words)
    key = key.removesuffix("loan") or key
    return _LOAN_TYPES.get(key, key)


@lru_cache(maxsize=4096)
def _rule(text: str) -> _Rule:
    found = _whole(_RULE, " ".join(text.split()))
    fact = "stable_income_years" if found["fact"] == "stable_income" else found["fact"]
    written = re.sub(r"^([0-9]+),([0-9]{1,2})$", r"\1.\2", found["number"])
    unit = (found["unit"] or "").lower().removesuffix("s")
    times = 12 if (fact, unit) == ("term_months", "year") else {"lakh": 10**5, "crore": 10**7}.get(unit, 1)
    per = 12 if (fact, unit) == ("stable_income_years", "month") else 1
    limit = Decimal(re.sub("[,_' ]", "", written)) * (-times if found["sign"] else times) / per
    return _Rule(text.strip(), fact, found["operator"].replace("≥", ">=").replace("≤", "<="), limit)


def _facts(record: Json, assumed_rate: Decimal | None) -> dict[str, _Range]:
    numbers = {name: record.get(name) for name in (*_AMOUNTS, "term_months")}
    numbers |= {f"attributes.{name}": value for name, value in (record.get("attributes") or {}).items()}
    stated = {name: to_decimal(value) for name, value in numbers.items() if value is not None}
    for name in ("debt_to_income_ratio", "loan_to_value", "interest_rate"):
        if record.get(name) is not None and 0 <= (percent := _bare_percent(record[name])) < 999:
            stated[name] = percent
    facts = {
        name: _Range(value, value, source="derived") for name, value in _derived(stated, assumed_rate).items()
    }
    facts |= {name: _Range(value, value) for name, value in stated.items()}
    if record.get("stable_income_years") is not None:
        facts["stable_income_years"] = _years(record["stable_income_years"])
    if (score := _score(record.get("credit_score"))) and score.low >= 250 and score.high <= 900:
        facts["credit_score"] = score
    return facts


def _derived(stated: dict[str, Decimal], assumed_rate: Decimal | None) -> dict[str, Decimal]:
    amount, derived = stated["requested_amount"], {}
    rate, months = stated.get("interest_rate", assumed_rate), int(stated.get("term_months", 0))
    if rate is not None and months:
        growth = (1 + rate / 1200) ** months
        payment = amount / months if growth == 1 else amount * (rate / 1200) * growth / (growth - 1)
        derived["monthly_payment"] = round(payment, 2)
    if value := stated.get("property_value"):
        derived["loan_to_value"] = amount * 100 / value
        if "down_payment" in stated:
            derived["down_payment_ratio"] = stated["down_payment"] * 100 / value
    if income := stated.get("annual_income"):
        derived["loan_to_income"] = amount / income
        if "monthly_debt" in stated and "monthly_payment" in derived:
            owed = stated["monthly_debt"] + derived["monthly_payment"]
            derived["debt_to_income_ratio"] = owed * 1200 / income
    return derived


def _bare_percent(given: float | str) -> Decimal:
    return Decimal(given.strip().removesuffix("%")) if isinstance(given, str) else to_decimal(given)


def _score(given: float | str | None) -> _Range | None:
    if not isinstance(given, str):
        return None if given is None else _Range(to_decimal(given), to_decimal(given))
    if given.lower() == "nh":
        return None
    low, high, or_more = _whole(_SCORE, given.lower()).groups()
    return _Range(Decimal(low), Decimal(900 if or_more else high or low))


def _years(given: float | str) -> _Range:
    if not isinstance(given, str):
        return _Range(to_decimal(given), to_decimal(given))
    found = _whole(_DURATION, given.lower())
    per_year = 12 if found["months"] else 1
    low = Decimal(found["low"]) / per_year + Decimal(found["extra"] or 0) / 12
    if found["under"]:
        return _Range(Decimal(0), low, high_exclusive=True)
    if found["over"] or found["plus"] or found["or_more"]:
        return _Range(low, _UNBOUNDED)
    return _Range(low, Decimal(found["high"]) / per_year if found["high"] else low)


def _whole(pattern: re.Pattern[str], text: str) -> re.Match[str]:
    if found := pattern.fullmatch(text):
        return found
    raise ValueError("no release would have stored this")


def _as_claimed(fact: Json) -> _Range:
    def exact(years: float) -> Decimal:
        months = round(years * 12)
        return Decimal(months) / 12 if abs(years * 12 - months) < 1e-9 else Decimal(repr(years))

    high = _UNBOUNDED if fact["high"] is None else exact(fact["high"])
    return _Range(exact(fact["low"]), high, fact.get("high_exclusive", False), "notes", fact.get("quote"))


def _as_json(fact: _Range) -> Json:
    high = None if fact.high == _UNBOUNDED else to_number(fact.high)
    shown: Json = {"low": to_number(fact.low), "high": high, "source": fact.source}
    shown |= {"high_exclusive": True} if fact.high_exclusive else {}
    return shown | ({} if fact.quote is None else {"quote": fact.quote})
