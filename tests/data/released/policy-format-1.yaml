# Every feature of policy format 1. Never edit this file.
format: 1
name: Released policy
currency: INR
approval: {require_panel: true, allow_degraded: false, allow_facts_from_notes: true}
loan_types:
  Home Loan:
    assumed_rate: 8.5%
    tiers:
      - name: prime
        risk_category: low
        applies_when:
          - requested_amount <= 75 lakh
        conditions:
          - credit_score >= 750
          - {rule: debt_to_income_ratio < 30%, reason: insufficient_income}
          - &settled stable_income >= 18 months
          - loan_to_value <= 80%
          - attributes.late_payments == 0
        next_step: Fast track at the best rate.
      - name: standard
        risk_category: medium
        conditions:
          - credit_score > 679
          - *settled
          - loan_to_income ≤ 4.5x
          - down_payment_ratio >= 10%
          - monthly_payment < ₹50,000
          - term_months <= 30 years
  auto:
    tiers:
      - name: standard
        risk_category: low
        conditions: [credit_score >= 700, stable_income_years >= 2]
