"""A policy of format 2 that prices its own rate, and applications for it."""

AUTO_POLICY = """
format: 2
name: Consumer loans
currency: USD
facts:
  mileage: {type: number}
  reserves: {type: money, label: cash reserves}
  vehicle_age: {type: years}
  at_address: {type: months, label: time at the address}
  occupancy: {type: choice, values: [primary, second_home, investment]}
  first_time_buyer: {type: yes_no}
  last_bankruptcy: {type: date}
formulas:
  reserve_months: reserves / housing_payment
loan_types:
  auto:
    require:
      - mileage <= 150_000
      - debt_to_income_ratio <= 40%
      - vehicle_age <= 10 years and at_address >= 6 months
      - last_bankruptcy is missing or years_since(last_bankruptcy) >= 4
    tiers:
      - name: Gold
        risk_category: low
        conditions:
          - credit_score >= 680
          - at_least: 2
            of:
              - reserve_months >= 3
              - occupancy in [primary, second_home]
              - first_time_buyer == false
      - name: Silver
        risk_category: medium
        conditions:
          - credit_score >= 620
    tables:
      base_rate:
        inputs: [credit_score, term_months]
        rows:
          - [">= 730", "<= 48", 4.25%]
          - ["680..729", "<= 48", 4.75%]
          - ["-", "-", 9%]
    outputs:
      interest_rate: min(base_rate + if(loan_to_value > 100%, 2%, 0%), 18%)
      max_amount: min(125% * property_value, 75_000)
    stipulations:
      - text: Proof of insurance
      - when: credit_score < 700
        text: Two recent pay slips
"""
ALONE = {
    "loan_type": "auto",
    "requested_amount": 24_000,
    "property_value": 25_000,
    "term_months": 48,
    "credit_score": 690,
    "annual_income": 60_000,
    "monthly_debt": 500,
    "monthly_housing_costs": 200,
    "attributes": {
        "mileage": 40_000,
        "reserves": 1_000,
        "vehicle_age": 4,
        "at_address": 30,
        "occupancy": "primary",
        "first_time_buyer": False,
    },
}
SECOND = {
    "name": "Zenobia Quill",
    "age": 48,
    "credit_score": 650,
    "annual_income": 36_000,
    "monthly_debt": 300,
}
JOINT = ALONE | {"co_borrowers": [SECOND]}
