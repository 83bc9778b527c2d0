"""A lender with a format 2 policy, for the tests of the console."""

POLICY = """\
format: 2
name: Consumer loans
currency: USD
age_rules_lawful_because: A borrower must be old enough to sign
facts:
  mileage: {type: number}
  reserves: {type: money, label: cash reserves}
  occupancy: {type: choice, values: [primary, second_home, investment]}
  first_time_buyer: {type: yes_no}
  last_bankruptcy: {type: date}
  purpose: {type: choice, values: [purchase, refinance]}
reasons:
  bankruptcy: A bankruptcy in the last four years
formulas:
  reserve_months: {formula: reserves / monthly_payment, label: months of reserves}
second_approval_when:
  - requested_amount > 500_000
loan_types:
  auto:
    credit_score: lowest
    require:
      - mileage <= 150_000
      - age >= 18
      - term_months <= 84
      - purpose in [purchase, refinance]
      - rule: last_bankruptcy is missing or years_since(last_bankruptcy) >= 4
        reason: bankruptcy
    tiers:
      - name: A
        risk_category: low
        conditions:
          - credit_score >= 730
          - debt_to_income_ratio < 30%
      - name: B
        risk_category: low
        conditions:
          - credit_score >= 680
          - monthly_payment <= 15% * annual_income / 12
          - at_least: 2
            of:
              - reserve_months >= 3
              - occupancy in [primary, second_home]
              - first_time_buyer == false
      - name: C
        risk_category: medium
        conditions:
          - credit_score >= 620
          - debt_to_income_ratio <= 50%
    tables:
      base_rate:
        inputs: [credit_score, term_months]
        rows:
          - [">= 730", "<= 48", 4.25%]
          - ["680..729", "-", 6.125%]
          - [">= 620", "-", 9%]
      advance:
        inputs: [credit_score, term_months]
        columns: ["<= 48", "> 48"]
        rows:
          - [">= 700", 125%, 115%]
          - ["-", 110%, 100%]
    outputs:
      interest_rate: min(base_rate + if(loan_to_value > 100%, 2%, 0%), 18%)
      max_amount: {formula: "min(advance * property_value, 75_000)", label: largest loan}
    stipulations:
      - text: Proof of insurance
      - when: credit_score < 700
        text: Two recent pay slips
tests:
  - name: A low score
    applicant: {loan_type: auto, requested_amount: 20000, credit_score: 500}
    expect: {policy_status: not_met}
"""

FACTS = {"mileage": 42_000, "reserves": 9000, "occupancy": "primary", "first_time_buyer": True}
SAM = {"name": "Sam Ortiz", "credit_score": 690, "annual_income": 30_000, "monthly_debt": 0}


def car_loan(facts=None, **changes):
    """It meets tier B."""
    record = {"name": "Ana Ortiz", "age": 34, "loan_type": "auto", "purpose": "purchase"}
    record |= {"requested_amount": 24_000, "term_months": 60, "property_value": 28_000}
    record |= {"credit_score": 760, "annual_income": 60_000, "monthly_debt": 400, "co_borrowers": [SAM]}
    return record | {"attributes": FACTS | (facts or {})} | changes


def publish(desk, text=POLICY):
    answer = desk.api.post("/policies", json={"text": text})
    assert answer.is_success, answer.text
    return answer.json()["version"]
