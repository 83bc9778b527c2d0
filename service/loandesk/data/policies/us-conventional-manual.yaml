# Illustrative, from secondary sources, and not lending advice. Check every limit before you use it.
# The ratios, the conforming limit and the rule for a first-time buyer are published ones. The scores and
# reserves are one lender's, for a one-unit home at 95%, and this example asks them of every loan. Its own are
# the assumed rate, the risk categories, and the two tables of loan-to-value.
# Give taxes, insurance and mortgage insurance as monthly_housing_costs, and the debt ratio includes them.
format: 2
name: US conventional mortgage, manual underwriting with reserves (illustrative)
currency: USD
facts:
  purpose: {type: choice, values: [purchase, refinance, cash_out]}
  occupancy: {type: choice, values: [primary, second_home, investment]}
  units: {type: number, label: number of units, reason: property_not_eligible}
  rate_type: {type: choice, values: [fixed, adjustable]}
  first_time_buyer: yes_no
  cash_reserves: {type: money, label: cash in reserve, may_change: true}
reasons:
  property_not_eligible: We do not lend on this kind of property
  insufficient_reserves: Too little cash would be left after closing
formulas:
  reserve_months:
    {formula: cash_reserves / housing_payment, type: months, label: reserve, reason: insufficient_reserves}
  most_units: {formula: "if(occupancy == second_home, 1, 4)", label: most for this occupancy}
tables: # the first row that matches counts, and "-" matches anything
  conforming_limit: # add each year's when it is announced; until then, that year's loans can't be judged
    inputs: [year_of(application_date)]
    rows:
      - [2026, "$832,750"]
      - ["-", unknown]
  ltv_limit:
    label: loan-to-value limit
    inputs: [occupancy, purpose, units, rate_type]
    columns:                           [fixed, adjustable]
    rows:
      - [primary,     cash_out, "<= 1",  80%,   75%]
      - [primary,     cash_out, "-",     75%,   70%]
      - [primary,     "-",      "<= 1",  97%,   95%]
      - [primary,     "-",      "<= 2",  85%,   80%]
      - [primary,     "-",      "-",     75%,   70%]
      - [second_home, cash_out, "-",     75%,   70%]
      - [second_home, "-",      "-",     90%,   85%]
      - [investment,  purchase, "<= 1",  85%,   80%]
      - [investment,  "-",      "-",     75%,   70%]
  cltv_limit: # counts other_liens too
    label: combined limit
    inputs: [occupancy, purpose, units, rate_type]
    columns:                           [fixed, adjustable]
    rows:
      - [primary,     cash_out, "<= 1",  85%,   80%]
      - [primary,     cash_out, "-",     75%,   70%]
      - [primary,     "-",      "<= 1",  97%,   95%]
      - [primary,     "-",      "<= 2",  90%,   85%]
      - [primary,     "-",      "-",     80%,   75%]
      - [second_home, cash_out, "-",     75%,   70%]
      - [second_home, "-",      "-",     90%,   85%]
      - [investment,  purchase, "<= 1",  85%,   80%]
      - [investment,  "-",      "-",     75%,   70%]
loan_types:
  home:
    assumed_rate: 6.5%
    credit_score: lowest # of the borrowers'
    require:
      - requested_amount <= conforming_limit
      - units >= 1 and units <= most_units
      - loan_to_value <= ltv_limit
      - combined_loan_to_value <= cltv_limit
      - combined_loan_to_value <= 95% or first_time_buyer
      - monthly_housing_costs >= 0 # so that they must be given: left out, they would count as nothing
    tiers:
      - name: standard
        risk_category: low
        conditions: [debt_to_income_ratio <= 36%, credit_score >= 680, reserve_months >= 2]
      - name: standard with reserves
        risk_category: low
        conditions: [debt_to_income_ratio <= 36%, credit_score >= 660, reserve_months >= 6]
      - name: higher ratio
        risk_category: medium
        conditions: [debt_to_income_ratio <= 45%, credit_score >= 720, reserve_months >= 2]
      - name: higher ratio with reserves
        risk_category: medium
        conditions: [debt_to_income_ratio <= 45%, credit_score >= 700, reserve_months >= 6]
    stipulations:
      - id: mortgage_insurance
        when: loan_to_value > 80%
        text: Mortgage insurance, with its premium counted in the housing costs

# In most of these, income is 10,000 a month, and the housing payment is 3,000 with taxes and insurance.
tests: # `<<: *loan` and `<<: *facts` copy the first test's values; what follows them is changed
  - name: 680 with two months' reserves, at 36% and 95%
    applicant: &loan {credit_score: 680, requested_amount: 380_000, property_value: 400_000, term_months: 360,
      annual_income: 120_000, monthly_debt: 600, monthly_housing_costs: 598.14, purpose: purchase,
      application_date: 2026-06-01, attributes: &facts {occupancy: primary, units: 1, rate_type: fixed,
      first_time_buyer: false, cash_reserves: 6000}}
    expect: {tier: standard, facts: {debt_to_income_ratio: 36}, stipulations: [mortgage_insurance]}
  - name: A dollar under two months' reserves
    applicant: {<<: *loan, attributes: {<<: *facts, cash_reserves: 5999}}
    expect: {reasons: [insufficient_reserves]}
  - name: 660 with six months
    applicant: {<<: *loan, credit_score: 660, attributes: {<<: *facts, cash_reserves: 18_000}}
    expect: {tier: standard with reserves}
  - name: The lowest borrower's score counts, and 659 is too low
    applicant: {<<: *loan, credit_score: 800, co_borrowers: [{credit_score: 659, annual_income: 0,
      monthly_debt: 0}], attributes: {<<: *facts, cash_reserves: 18_000}}
    expect: {reasons: [credit_score_below_minimum]}
  - name: 720 with two months, at 45%
    applicant: {<<: *loan, credit_score: 720, monthly_debt: 1500}
    expect: {tier: higher ratio}
  - name: 700 with six months, at 45%
    applicant: {<<: *loan, credit_score: 700, monthly_debt: 1500, attributes: {<<: *facts,
      cash_reserves: 18_000}}
    expect: {tier: higher ratio with reserves}
  - name: 699 can't pass 36%
    applicant: {<<: *loan, credit_score: 699, monthly_debt: 601, attributes: {<<: *facts,
      cash_reserves: 18_000}}
    expect: {reasons: [credit_score_below_minimum, excessive_obligations]}
  - name: Nobody passes 45%
    applicant: {<<: *loan, credit_score: 800, monthly_debt: 1501}
    expect: {reasons: [excessive_obligations]}
  - name: A first-time buyer at 97%
    applicant: {<<: *loan, requested_amount: 388_000, monthly_housing_costs: 500, attributes: {<<: *facts,
      first_time_buyer: true}}
    expect: {tier: standard}
  - name: Nobody else passes 95%
    applicant: {<<: *loan, requested_amount: 380_001, monthly_housing_costs: 500}
    expect: {reasons: [insufficient_collateral]}
  - name: An adjustable rate stops at 95%
    applicant: {<<: *loan, requested_amount: 380_001, monthly_housing_costs: 500, attributes: {<<: *facts,
      first_time_buyer: true, rate_type: adjustable}}
    expect: {reasons: [insufficient_collateral]}
  - name: Cash out at 80%, and 85% with a second lien
    applicant: {<<: *loan, purpose: cash_out, requested_amount: 320_000, other_liens: 20_000}
    expect: {tier: standard, stipulations: []}
  - name: A dollar more on the second lien
    applicant: {<<: *loan, purpose: cash_out, requested_amount: 320_000, other_liens: 20_001}
    expect: {reasons: [insufficient_collateral]}
  - name: Two units to let stop at 75%
    applicant: {<<: *loan, requested_amount: 300_001, attributes: {<<: *facts, occupancy: investment,
      units: 2}}
    expect: {reasons: [insufficient_collateral]}
  - name: A second home has one unit
    applicant: {<<: *loan, requested_amount: 300_000, attributes: {<<: *facts, occupancy: second_home,
      units: 2}}
    expect: {reasons: [property_not_eligible]}
  - name: The conforming limit, on the last day of 2026
    applicant: {<<: *loan, requested_amount: 832_750, property_value: 1_100_000, annual_income: 300_000,
      application_date: 2026-12-31, attributes: {<<: *facts, cash_reserves: 50_000}}
    expect: {tier: standard}
  - name: A dollar over it
    applicant: {<<: *loan, requested_amount: 832_751, property_value: 1_100_000, annual_income: 300_000,
      attributes: {<<: *facts, cash_reserves: 50_000}}
    expect: {reasons: [amount_above_limit]}
  - name: There is no limit yet for 2027
    applicant: {<<: *loan, application_date: 2027-01-01}
    expect: {policy_status: insufficient_data}
  - name: Taxes and insurance must be given
    applicant: {credit_score: 680, requested_amount: 380_000, property_value: 400_000, term_months: 360,
      annual_income: 120_000, monthly_debt: 600, purpose: purchase, application_date: 2026-06-01,
      attributes: *facts}
    expect: {policy_status: insufficient_data, missing: [monthly_housing_costs]}
