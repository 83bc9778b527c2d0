format: 1
name: Invented lender
currency: INR
approval: {require_panel: false, allow_degraded: false, allow_facts_from_notes: true}
loan_types:
  home:
    assumed_rate: 8.5%
    tiers:
      - name: prime
        risk_category: low
        applies_when:
          - requested_amount <= 75 lakh
        conditions:
          - credit_score >= 750
          - debt_to_income_ratio < 30%
          - {rule: attributes.late_payments == 0, reason: delinquent_obligations}
        next_step: Fast track.
      - name: standard
        risk_category: medium
        conditions:
          - stable_income >= 18 months
          - monthly_payment <= 40000
