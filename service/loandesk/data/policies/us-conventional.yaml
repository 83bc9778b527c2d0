# Illustrative, from secondary sources, and not lending advice. Check every limit before you use it.
# The score of 720 that allows a higher debt ratio, and the assumed rate, are this example's own choices.
format: 1
name: US conventional mortgage, manual underwriting (illustrative)
currency: USD
loan_types:
  home:
    assumed_rate: 6.5%
    tiers:
      - name: standard
        risk_category: low
        conditions:
          - credit_score >= 620
          - debt_to_income_ratio <= 36%
          - loan_to_value <= 95%
          - requested_amount <= 832,750 # the conforming limit for 2026
        next_step: Go ahead at normal pricing.
      - name: higher debt ratio
        risk_category: medium
        conditions:
          - credit_score >= 720
          - debt_to_income_ratio <= 45%
          - loan_to_value <= 95%
          - requested_amount <= 832,750
        next_step: Check the borrower's reserves, then offer a risk-adjusted price.
