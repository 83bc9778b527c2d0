# An example, not lending advice. Publish your own with `loandesk policy publish`.
format: 1
name: Sample retail policy
currency: INR
approval: {require_panel: false, allow_degraded: true, allow_facts_from_notes: true}
loan_types:
  home:
    assumed_rate: 8.5%
    tiers:
      - name: prime
        risk_category: low
        conditions:
          - credit_score >= 750
          - stable_income >= 3 years
          - debt_to_income_ratio < 30%
        next_step: Fast track at the best rate.
      - name: standard
        risk_category: medium
        conditions:
          - credit_score >= 680
          - stable_income >= 2 years
          - debt_to_income_ratio < 40%
        next_step: Offer the loan at a risk-adjusted price, or secured further.
  personal:
    assumed_rate: 12%
    tiers:
      - name: standard
        risk_category: medium
        conditions:
          - credit_score >= 650
          - stable_income >= 2 years
        next_step: Check by hand that the income is consistent, then offer a risk-adjusted price.
  auto:
    assumed_rate: 9.5%
    tiers:
      - name: standard
        risk_category: low
        conditions:
          - credit_score >= 700
          - stable_income >= 2 years
        next_step: Go ahead at normal pricing, secured by the vehicle.
