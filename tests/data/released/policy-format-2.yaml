format: 2
name: Invented credit union
currency: USD
age_rules_lawful_because: A borrower must be old enough to sign a contract.
facts:
  mileage: number
  reserves: {type: money, label: cash reserves}
  use: {type: choice, values: [private, business]}
  new_member: {type: yes_no}
  last_bankruptcy: {type: date}
reasons:
  bankruptcy: A bankruptcy in the last four years
formulas:
  reserve_months: reserves / housing_payment
loan_types:
  auto:
    credit_score: lowest
    require:
      - age >= 18
      - mileage <= 150_000
      - rule: last_bankruptcy is missing or years_since(last_bankruptcy) >= 4
        reason: bankruptcy
    tiers:
      - name: A
        risk_category: low
        conditions:
          - credit_score >= 680
          - monthly_payment <= 15% * annual_income / 12
          - at_least: 2
            of:
              - reserve_months >= 3
              - use in [private]
              - new_member == false
      - name: B
        risk_category: medium
        conditions:
          - credit_score >= 620
          - customer_exposure <= 60_000
    tables:
      base_rate:
        inputs: [credit_score, term_months]
        columns: ["<= 48", "> 48"]
        rows:
          - [">= 730", 4.25%, 4.5%]
          - ["680..729", 4.75%, 5%]
          - ["-", 9%, unknown]
    outputs:
      interest_rate: min(base_rate + if(loan_to_value > 100%, 2%, 0%), 18%)
      max_amount: min(125% * property_value, 75_000)
    stipulations:
      - text: Proof of insurance
      - when: credit_score < 700
        text: Two recent pay slips
        id: pay_slips
tests:
  - name: A strong borrower gets the best rate
    applicant:
      requested_amount: 20_000
      property_value: 25_000
      term_months: 48
      annual_income: 90_000
      credit_score: 740
      age: 30
      attributes: {mileage: 40_000, use: private, new_member: false}
    expect: {tier: A, outputs: {interest_rate: 4.25%, max_amount: 31_250}, stipulations: [Proof of insurance]}
