# Illustrative, from secondary sources, and not lending advice. Check every limit before you use it.
# The loan-to-value bands, the years in a job or business, the ages and the top ratio of 65% are published
# ones. The income bands with their lower ratios, the scores, the rates and the longest term are this
# example's own. Co-applicants' incomes and debts are added; the age and the years are the first applicant's.
format: 2
name: India housing finance, with the eligible amount (illustrative)
currency: INR
age_rules_lawful_because: >-
  This example supposes that an Indian lender may set an age at entry and at maturity. Have your counsel
  confirm that, and give the ground here.
facts:
  employment_type: {type: choice, values: [salaried, self_employed]}
reasons:
  under_age: The applicant is under 21
  term_past_65: The loan would run past the age of 65
  term_not_offered: We do not offer so long a term
formulas:
  monthly_income: annual_income / 12
  years_needed:
    {formula: "if(employment_type == salaried, 3 years, 5 years)", label: time needed in this kind of work}
  age_at_maturity: {formula: age + term_months, type: years, reason: term_past_65}
  spare_income: max(foir_limit * monthly_income - monthly_debt - (housing_payment - monthly_payment), 0)
  amount_by_income: spare_income * (requested_amount / monthly_payment) # the loan that it repays
  amount_by_value: >- # the most that any of the three bands allows
    max(min(90% * property_value, 30 lakh), min(80% * property_value, 75 lakh), 75% * property_value)
tables: # the first row that matches counts, and "-" matches anything
  ltv_limit:
    label: limit for a loan of this size
    inputs: [requested_amount]
    rows:
      - ["<= 30 lakh", 90%]
      - ["<= 75 lakh", 80%]
      - ["-", 75%]
  foir_limit: # fixed obligations to income, which is debt_to_income_ratio
    label: limit for this income
    inputs: [monthly_income]
    rows:
      - ["< 25,000", 45%]
      - ["< 50,000", 50%]
      - ["< 1 lakh", 55%]
      - ["< 2 lakh", 60%]
      - ["-", 65%]
  rate_for_score:
    inputs: [credit_score]
    rows:
      - [">= 750", 8.5%]
      - [">= 700", 9%]
      - ["-", 9.75%]
loan_types:
  home:
    require:
      - loan_to_value <= ltv_limit
      - debt_to_income_ratio <= foir_limit
      - stable_income_years >= years_needed
      - {rule: age >= 21, reason: under_age}
      - age_at_maturity <= 65
      - {rule: term_months <= 360, reason: term_not_offered}
    tiers:
      - name: prime
        risk_category: low
        conditions: [credit_score >= 750]
      - name: standard
        risk_category: medium
        conditions: [credit_score >= 650]
    outputs:
      interest_rate: rate_for_score
      # What the income and the home allow, over the term asked for. The other rules must be met too.
      eligible_amount: round_down(min(amount_by_income, amount_by_value), 1_000)
    stipulations:
      - {id: title, text: A clear title report and a valuation of the property}
      - {id: tax_returns, when: employment_type == self_employed, text: Three years' income tax returns}

# At 8.5% over 240 months, the payment on 30 lakh is 26,034.70.
tests: # `<<: *loan` copies the first test's values; what follows it is changed
  - name: Three years in a job; the home's value limits the eligible amount
    applicant: &loan {credit_score: 750, requested_amount: 30 lakh, property_value: 50 lakh, term_months: 240,
      annual_income: 12 lakh, monthly_debt: 0, age: 35, employment_type: salaried, stable_income_years: 3}
    expect: {tier: prime, outputs: {interest_rate: 8.5, eligible_amount: 40 lakh}}
  - name: 90% up to 30 lakh, at 21
    applicant: {<<: *loan, requested_amount: 27 lakh, property_value: 30 lakh, age: 21}
    expect: {tier: prime, outputs: {eligible_amount: 27 lakh}}
  - name: 30 lakh is in the first band
    applicant: {<<: *loan, property_value: 35 lakh}
    expect: {tier: prime, outputs: {eligible_amount: 30 lakh}}
  - name: A rupee more is held to 80%
    applicant: {<<: *loan, requested_amount: 3_000_001, property_value: 35 lakh}
    expect: {reasons: [insufficient_collateral]}
  - name: 80% at 75 lakh
    applicant: {<<: *loan, annual_income: 36 lakh, requested_amount: 75 lakh, property_value: 93.75 lakh}
    expect: {tier: prime}
  - name: A rupee more is held to 75%
    applicant: {<<: *loan, annual_income: 36 lakh, requested_amount: 7_500_001, property_value: 1 crore}
    expect: {reasons: [insufficient_collateral], outputs: {eligible_amount: 75 lakh}}
  - name: 55% on an income of 50,000 a month
    applicant: {<<: *loan, annual_income: 6 lakh, monthly_debt: 1465}
    expect: {tier: prime, outputs: {eligible_amount: 30 lakh}}
  - name: 50% on a little less
    applicant: {<<: *loan, annual_income: 599_988}
    expect: {reasons: [excessive_obligations], outputs: {eligible_amount: 28.8 lakh}}
  - name: A co-applicant's income is added, which reaches the band of 65%
    applicant: {<<: *loan, monthly_debt: 103_965, co_borrowers: [{credit_score: 750, annual_income: 12 lakh,
      monthly_debt: 0}]}
    expect: {tier: prime, facts: {foir_limit: 65}}
  - name: Nobody passes 65%
    applicant: {<<: *loan, annual_income: 24 lakh, monthly_debt: 103_966}
    expect: {reasons: [excessive_obligations]}
  - name: Under three years in a job
    applicant: {<<: *loan, stable_income_years: 2.9}
    expect: {reasons: [length_of_employment]}
  - name: Five years in business, and 65 at maturity
    applicant: {<<: *loan, employment_type: self_employed, stable_income_years: 5, age: 45, credit_score: 650}
    expect: {tier: standard, outputs: {interest_rate: 9.75}, stipulations: [title, tax_returns]}
  - name: Under five years in business, and a month past 65
    applicant: {<<: *loan, employment_type: self_employed, stable_income_years: 4.9, age: 45,
      term_months: 241}
    expect: {reasons: [length_of_employment, term_past_65]}
  - name: Too young, too long a term, and too low a score
    applicant: {<<: *loan, age: 20, term_months: 361, credit_score: 649}
    expect: {reasons: [under_age, term_not_offered, credit_score_below_minimum]}
