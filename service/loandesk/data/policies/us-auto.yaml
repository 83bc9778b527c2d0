# Illustrative, from secondary sources, and not lending advice. Check every limit before you use it.
# From a credit union's sheet: the score and loan-to-value limits, 95% of book, 25% for a warranty, and 625.
# Every other figure, including each rate, is this example's own. Give the price as property_value.
format: 2
name: US auto loan, a credit union's rate sheet (illustrative)
currency: USD
facts:
  model_year: {type: number, reason: vehicle_too_old}
  mileage: {type: number, reason: mileage_too_high}
  book_value: money
  warranty: {type: money, label: cost of the warranty, reason: warranty_too_costly, may_change: true}
  unpaid_repossession: {type: yes_no, reason: repossession}
  autopay: yes_no
reasons:
  vehicle_too_old: The vehicle is too old
  mileage_too_high: The vehicle's mileage is too high
  warranty_too_costly: The warranty costs too much for the vehicle's value
  repossession: A repossession has not been paid
  term_not_offered: We do not offer this term for this loan
  amount_too_small: The amount is too small for so long a term
formulas:
  vehicle_age: {formula: year_of(application_date) - model_year, type: years, reason: vehicle_too_old}
  vehicle_value: min(property_value, 95% * book_value)
  advance: # may pass 100%, as the loan may pay for tax, fees and a warranty
    {formula: requested_amount / vehicle_value, type: percent, reason: insufficient_collateral,
     label: loan against the vehicle's value}
  add_ons: if(advance > 100%, 0.5%, 0%) + if(mileage > 100_000, 1%, 0%)
  discounts: if(autopay is not missing and autopay, 0.25%, 0%) + if(advance <= 80%, 0.25%, 0%)
tables: # the first row that matches counts, and "-" matches anything
  score_band:
    inputs: [credit_score]
    rows: [[missing, C], [">= 730", A], [">= 680", B], [">= 650", C], [">= 600", D], ["-", E]]
  longest_term:
    inputs: [score_band, vehicle_age]
    rows: [["-", ">= 7", 66 months], [E, "-", 66 months], [D, "-", 72 months], ["-", "-", 84 months]]
  base_rate: # `unknown` is a term that isn't offered
    inputs: [vehicle_age, score_band, term_months]
    columns:        ["<= 36", "<= 48", "<= 60", "<= 66", "<= 72", "<= 84", "> 84"]
    rows:
      - ["<= 2", A,   4.49%,   4.74%,   4.99%,   5.24%,   5.49%,   6.24%, unknown]
      - ["<= 2", B,   5.49%,   5.74%,   5.99%,   6.24%,   6.49%,   7.24%, unknown]
      - ["<= 2", C,   7.49%,   7.74%,   7.99%,   8.24%,   8.49%,   9.24%, unknown]
      - ["<= 2", D,  10.99%,  11.24%,  11.49%,  11.74%,  11.99%, unknown, unknown]
      - ["<= 2", E,  14.99%,  15.24%,  15.49%,  15.74%, unknown, unknown, unknown]
      - ["<= 6", A,   4.99%,   5.24%,   5.49%,   5.74%,   5.99%,   6.74%, unknown]
      - ["<= 6", B,   5.99%,   6.24%,   6.49%,   6.74%,   6.99%,   7.74%, unknown]
      - ["<= 6", C,   8.24%,   8.49%,   8.74%,   8.99%,   9.24%,   9.99%, unknown]
      - ["<= 6", D,  11.74%,  11.99%,  12.24%,  12.49%,  12.74%, unknown, unknown]
      - ["<= 6", E,  15.74%,  15.99%,  16.24%,  16.49%, unknown, unknown, unknown]
      - ["> 6",  A,   5.99%,   6.24%,   6.49%,   6.74%, unknown, unknown, unknown]
      - ["> 6",  B,   6.99%,   7.24%,   7.49%,   7.74%, unknown, unknown, unknown]
      - ["> 6",  C,   9.49%,   9.74%,   9.99%,  10.24%, unknown, unknown, unknown]
      - ["> 6",  D,  12.99%,  13.24%,  13.49%,  13.74%, unknown, unknown, unknown]
      - ["> 6",  E,  16.99%,  17.24%,  17.49%,  17.74%, unknown, unknown, unknown]
loan_types:
  auto:
    credit_score: average # of the buyer's and a co-signer's
    require:
      - vehicle_age <= 12
      - {rule: vehicle_age >= -1, reason: inconsistent_information} # next year's model is the newest
      - mileage <= 150_000
      - unpaid_repossession == false
      - warranty <= 25% * vehicle_value
      - debt_to_income_ratio <= 50%
      - {rule: term_months <= longest_term, reason: term_not_offered}
      - {rule: term_months <= 66 or requested_amount >= 20_000, reason: amount_too_small}
    tiers:
      - {name: A, risk_category: low, applies_when: [score_band == A], conditions: [advance <= 125%]}
      - {name: B, risk_category: low, applies_when: [score_band == B], conditions: [advance <= 115%]}
      - {name: C, risk_category: medium, applies_when: [score_band == C], conditions: [advance <= 110%]}
      - {name: D, risk_category: medium, applies_when: [score_band == D], conditions: [advance <= 100%]}
      - {name: E, risk_category: medium, applies_when: [score_band == E],
         conditions: [advance <= 90%, credit_score >= 550]}
    outputs:
      interest_rate: min(max(base_rate + add_ons - discounts, 4.25%), 18%) # a floor and a ceiling
    stipulations:
      - {id: title, text: "The title, with our lien on it, before funding"}
      - {id: invoice, text: The seller's invoice before funding}
      - {id: no_score, when: credit_score is missing, text: Confirm that the bureau has no score}
      - id: second_signature
        when: credit_score is not missing and credit_score < 625
        text: A second underwriter's signature
tests: # `<<: *loan` and `<<: *facts` copy the first test's values; what follows them is changed
  - name: 730 is tier A, at 125% of a price below book
    applicant: &loan {credit_score: 730, requested_amount: 25_000, property_value: 20_000, term_months: 84,
      annual_income: 60_000, monthly_debt: 500, application_date: 2026-06-01,
      attributes: &facts {model_year: 2024, mileage: 100_000, book_value: 22_000, warranty: 0,
      unpaid_repossession: false}}
    expect: {tier: A, outputs: {interest_rate: 6.74}, stipulations: [title, invoice]}
  - name: A dollar over 125%, and over 25% for a warranty
    applicant: {<<: *loan, requested_amount: 25_001, attributes: {<<: *facts, warranty: 5001}}
    expect: {reasons: [insufficient_collateral, warranty_too_costly]}
  - name: 760 and a co-signer's 600 make tier B, at 115% of 95% of book
    applicant: {<<: *loan, credit_score: 760, co_borrowers: [{credit_score: 600, annual_income: 0,
      monthly_debt: 0}], requested_amount: 21_850, attributes: {<<: *facts, book_value: 20_000,
      model_year: 2023}}
    expect: {tier: B, outputs: {interest_rate: 8.24}}
  - name: 729 is tier B too, so it can't pass 115%
    applicant: {<<: *loan, credit_score: 729, requested_amount: 23_001}
    expect: {reasons: [insufficient_collateral], facts: {score_band: B}}
  - name: No score, which the bureau gives as 0, is tier C, at 110%
    applicant: {<<: *loan, credit_score: 0, requested_amount: 22_000}
    expect: {tier: C, stipulations: [title, invoice, no_score]}
  - name: 650 is tier C, so it can't pass 110%
    applicant: {<<: *loan, credit_score: 650, requested_amount: 22_001}
    expect: {reasons: [insufficient_collateral], facts: {score_band: C}}
  - name: 679 is tier C too
    applicant: {<<: *loan, credit_score: 679, requested_amount: 22_000}
    expect: {tier: C}
  - name: 649 is tier D, so it can't pass 100%
    applicant: {<<: *loan, credit_score: 649, requested_amount: 20_001, term_months: 72}
    expect: {reasons: [insufficient_collateral]}
  - name: 599 is tier E
    applicant: {<<: *loan, credit_score: 599, requested_amount: 18_000, term_months: 60}
    expect: {tier: E}
  - name: 600 is tier D, at 100%, with the least amount for a long term
    applicant: {<<: *loan, credit_score: 600, requested_amount: 20_000, term_months: 72,
      attributes: {<<: *facts, warranty: 5000}}
    expect: {tier: D, outputs: {interest_rate: 11.99}, stipulations: [title, invoice, second_signature]}
  - name: A dollar less is too little for a long term
    applicant: {<<: *loan, requested_amount: 19_999, term_months: 67}
    expect: {reasons: [amount_too_small]}
  - name: 550 is tier E, at 90%, on the oldest vehicle, and the rate stops at the ceiling
    applicant: {<<: *loan, credit_score: 550, requested_amount: 18_000, term_months: 66,
      attributes: {<<: *facts, model_year: 2014, mileage: 150_000}}
    expect: {tier: E, outputs: {interest_rate: 18}}
  - name: One step past each of those, and a repossession
    applicant: {<<: *loan, credit_score: 549, requested_amount: 18_001, term_months: 67,
      attributes: {<<: *facts, model_year: 2013, mileage: 150_001, unpaid_repossession: true}}
    expect: {reasons: [credit_score_below_minimum, insufficient_collateral, term_not_offered,
      amount_too_small, vehicle_too_old, mileage_too_high, repossession]}
  - name: A model year that has not come
    applicant: {<<: *loan, attributes: {<<: *facts, model_year: 2028}}
    expect: {reasons: [inconsistent_information]}
  - name: Discounts stop at the floor, on next year's model
    applicant: {<<: *loan, requested_amount: 16_000, term_months: 36, attributes: {<<: *facts,
      model_year: 2027, autopay: true}}
    expect: {tier: A, outputs: {interest_rate: 4.25}}
  - name: 625 needs no second signature, and a debt ratio may be 50%
    applicant: {<<: *loan, credit_score: 625, requested_amount: 20_000, term_months: 60,
      monthly_debt: 2060.24}
    expect: {tier: D, facts: {debt_to_income_ratio: 50}, stipulations: [title, invoice]}
  - name: A good score at 93% hears only of its debt ratio of 56%
    applicant: {<<: *loan, credit_score: 790, requested_amount: 18_600, term_months: 60, monthly_debt: 2449}
    expect: {reasons: [excessive_obligations]}
