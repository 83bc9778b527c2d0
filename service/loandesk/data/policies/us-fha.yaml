# Illustrative, from secondary sources, and not lending advice. Check every limit before you use it.
# The scores, down payments, ratios and months of reserves are FHA's, for manual underwriting. The assumed
# rate, the risk categories, and the figures for a small rise, residual income and income not counted are
# this example's own. Give taxes, insurance and mortgage insurance as monthly_housing_costs.
format: 2
name: US FHA mortgage, manual underwriting (illustrative)
currency: USD
facts:
  units: {type: number, label: number of units, reason: property_not_eligible}
  energy_efficient: {type: yes_no, label: energy-efficient status of the home}
  discretionary_debt: # the part of monthly_debt that is neither for housing nor paid off in full each month
    {type: money, label: discretionary debt a month, reason: excessive_obligations, may_change: true}
  cash_reserves: {type: money, label: cash in reserve, may_change: true}
  present_housing_cost: money # a month
  monthly_tax_and_upkeep: money # tax on income, maintenance and utilities
  household_size: number
  uncounted_income: money # a year: overtime, bonuses and the like that are not in annual_income
reasons:
  property_not_eligible: We do not lend on this kind of property
  down_payment_too_small: The down payment is too small
  too_few_compensating_factors: The payments are too high for the income, without more to compensate
formulas:
  scored_580_or_more: credit_score is not missing and credit_score >= 580
  reserve_months: {formula: cash_reserves / housing_payment, type: months, label: reserve}
  reserve_months_needed: {formula: "if(units <= 2, 3 months, 6 months)", label: reserve needed}
  housing_rise: {formula: housing_payment - present_housing_cost, label: rise in housing cost}
  small_rise: {formula: "min(100, 5% * present_housing_cost)", label: most that counts as a small rise}
  residual_income: annual_income / 12 - monthly_tax_and_upkeep - housing_payment - monthly_debt
  full_monthly_income: (annual_income + uncounted_income) / 12
  uncounted_income_is_enough: # counting it would bring the ratios within 37/47
    formula: >-
      uncounted_income > 0 and housing_payment <= 37% * full_monthly_income
      and housing_payment + monthly_debt <= 47% * full_monthly_income
    label: test of income not counted
tables: # the first row that matches counts, and "-" matches anything
  least_down_payment:
    inputs: [credit_score]
    rows:
      - [missing, 3.5%]
      - [">= 580", 3.5%]
      - ["-", 10%]
  residual_income_needed:
    inputs: [household_size]
    rows:
      - ["<= 1", $490]
      - ["<= 2", $820]
      - ["<= 3", $990]
      - ["<= 4", "$1,120"]
      - ["-", "$1,120 + $80 * (household_size - 4)"]
loan_types:
  home:
    assumed_rate: 6.25%
    credit_score: lowest
    require:
      - credit_score is missing or credit_score >= 500
      - {rule: down_payment_ratio >= least_down_payment, reason: down_payment_too_small}
      - loan_to_value <= 100% - least_down_payment
      - units >= 1 and units <= 4
      - monthly_housing_costs >= 0 # so that they must be given: left out, they would count as nothing
    tiers:
      - name: standard # the only tier for a score under 580, or none
        risk_category: low
        conditions:
          - housing_ratio <= 31%
          - debt_to_income_ratio <= 43%
      - name: energy-efficient home
        risk_category: low
        applies_when: [scored_580_or_more, energy_efficient]
        conditions:
          - housing_ratio <= 33%
          - debt_to_income_ratio <= 45%
      - name: one compensating factor
        risk_category: medium
        applies_when: [scored_580_or_more]
        conditions:
          - housing_ratio <= 37%
          - debt_to_income_ratio <= 47%
          - at_least: 1
            of:
              - reserve_months >= reserve_months_needed
              - housing_rise <= small_rise
              - residual_income >= residual_income_needed
            reason: too_few_compensating_factors
      - name: no discretionary debt
        risk_category: medium
        applies_when: [scored_580_or_more]
        conditions:
          - housing_ratio <= 40%
          - debt_to_income_ratio <= 40%
          - discretionary_debt <= 0
      - name: two compensating factors
        risk_category: medium
        applies_when: [scored_580_or_more]
        conditions:
          - housing_ratio <= 40%
          - debt_to_income_ratio <= 50%
          - at_least: 2
            of:
              - reserve_months >= reserve_months_needed
              - housing_rise <= small_rise
              - residual_income >= residual_income_needed
              - uncounted_income_is_enough # counts only as one of two
            reason: too_few_compensating_factors
    stipulations:
      - {id: appraisal, text: An FHA appraisal}
      - id: no_score
        when: credit_score is missing
        text: Confirm that the bureau has no score, and get other credit references

# In most of these, income is 5,000 a month and the loan's own payment is 1,188.33.
tests: # `<<: *loan` and `<<: *facts` copy the first test's values; what follows them is changed
  - name: 580 with 3.5% down, at 31/43
    applicant: &loan {credit_score: 580, requested_amount: 193_000, property_value: 200_000,
      down_payment: 7000, term_months: 360, annual_income: 60_000, monthly_housing_costs: 361.67,
      monthly_debt: 600, attributes: &facts {units: 1, energy_efficient: false, discretionary_debt: 50,
      cash_reserves: 0, present_housing_cost: 900, monthly_tax_and_upkeep: 2400, household_size: 4,
      uncounted_income: 0}}
    expect: {tier: standard, facts: {housing_ratio: 31, debt_to_income_ratio: 43}}
  - name: A dollar under 3.5% down
    applicant: {<<: *loan, monthly_housing_costs: 311.67, monthly_debt: 500, requested_amount: 193_001,
      down_payment: 6999}
    expect: {reasons: [down_payment_too_small, insufficient_collateral]}
  - name: 579 needs 10% down
    applicant: {<<: *loan, credit_score: 579}
    expect: {reasons: [down_payment_too_small, insufficient_collateral]}
  - name: 500 with 10% down
    applicant: {<<: *loan, requested_amount: 180_000, down_payment: 20_000, monthly_housing_costs: 300,
      monthly_debt: 300, credit_score: 500}
    expect: {tier: standard}
  - name: 499 is too low, and five units are too many
    applicant: {<<: *loan, requested_amount: 180_000, down_payment: 20_000, monthly_housing_costs: 300,
      monthly_debt: 300, credit_score: 499, attributes: {<<: *facts, units: 5}}
    expect: {reasons: [credit_score_below_minimum, property_not_eligible]}
  - name: No score, which the bureau gives as 0, at 31/43
    applicant: {<<: *loan, credit_score: 0}
    expect: {tier: standard, stipulations: [appraisal, no_score]}
  - name: No score can't pass 31/43, whatever compensates
    applicant: {<<: *loan, monthly_housing_costs: 366.67, credit_score: 0, attributes: {<<: *facts,
      cash_reserves: 50_000}}
    expect: {reasons: [insufficient_income, excessive_obligations]}
  - name: Nor can 579
    applicant: {<<: *loan, requested_amount: 180_000, down_payment: 20_000, monthly_housing_costs: 300,
      monthly_debt: 742, credit_score: 579, attributes: {<<: *facts, cash_reserves: 50_000}}
    expect: {reasons: [excessive_obligations]}
  - name: An energy-efficient home, at 33/45
    applicant: {<<: *loan, monthly_housing_costs: 461.67, attributes: {<<: *facts, energy_efficient: true}}
    expect: {tier: energy-efficient home}
  - name: Three payments in reserve, at 37/47
    applicant: {<<: *loan, monthly_housing_costs: 661.67, monthly_debt: 500, attributes: {<<: *facts,
      units: 2, cash_reserves: 5550}}
    expect: {tier: one compensating factor}
  - name: Three units need six payments
    applicant: {<<: *loan, monthly_housing_costs: 661.67, monthly_debt: 500, attributes: {<<: *facts,
      cash_reserves: 11_099, units: 3}}
    expect: {reasons: [too_few_compensating_factors]}
  - name: A rise of 5% in housing cost
    applicant: {<<: *loan, monthly_housing_costs: 491.67, monthly_debt: 570, attributes: {<<: *facts,
      present_housing_cost: 1600}}
    expect: {tier: one compensating factor, facts: {housing_rise: 80}}
  - name: A rise of over 100 is not small, though under 5%
    applicant: {<<: *loan, annual_income: 78_000, monthly_housing_costs: 1012.67, attributes: {<<: *facts,
      present_housing_cost: 2100, monthly_tax_and_upkeep: 3000}}
    expect: {reasons: [too_few_compensating_factors], facts: {housing_rise: 101}}
  - name: Residual income for a household of five
    applicant: {<<: *loan, monthly_housing_costs: 661.67, monthly_debt: 500, attributes: {<<: *facts,
      household_size: 5, monthly_tax_and_upkeep: 1450}}
    expect: {tier: one compensating factor, facts: {residual_income: 1200}}
  - name: Income not counted is no factor alone
    applicant: {<<: *loan, monthly_housing_costs: 661.67, monthly_debt: 500, attributes: {<<: *facts,
      uncounted_income: 12_000}}
    expect: {reasons: [too_few_compensating_factors]}
  - name: No discretionary debt, at 40/40
    applicant: {<<: *loan, monthly_housing_costs: 811.67, monthly_debt: 0, attributes: {<<: *facts,
      discretionary_debt: 0}}
    expect: {tier: no discretionary debt}
  - name: Reserves and income not counted, at 40/50
    applicant: {<<: *loan, monthly_housing_costs: 811.67, monthly_debt: 500, attributes: {<<: *facts,
      cash_reserves: 6000, uncounted_income: 4865}}
    expect: {tier: two compensating factors}
  - name: One factor is too few at 40/50
    applicant: {<<: *loan, monthly_housing_costs: 811.67, monthly_debt: 500, attributes: {<<: *facts,
      cash_reserves: 6000, uncounted_income: 4864}}
    expect: {reasons: [too_few_compensating_factors]}
  - name: Nothing passes 40/50
    applicant: {<<: *loan, monthly_housing_costs: 816.67, monthly_debt: 500, attributes: {<<: *facts,
      cash_reserves: 50_000, present_housing_cost: 2000}}
    expect: {reasons: [insufficient_income, excessive_obligations]}
  - name: Taxes and insurance must be given
    applicant: {credit_score: 580, requested_amount: 193_000, property_value: 200_000, down_payment: 7000,
      term_months: 360, annual_income: 60_000, monthly_debt: 600, attributes: *facts}
    expect: {policy_status: insufficient_data, missing: [monthly_housing_costs]}
