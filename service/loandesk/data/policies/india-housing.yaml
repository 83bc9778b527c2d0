# Illustrative, from secondary sources, and not lending advice. Check every limit before you use it.
# It limits loan-to-value by the size of the loan, and nothing else: add your own conditions on score and income.
format: 1
name: India housing loan, loan-to-value bands (illustrative)
currency: INR
loan_types:
  home:
    assumed_rate: 8.5%
    tiers:
      - name: up to 30 lakh
        risk_category: low
        applies_when:
          - requested_amount <= 30 lakh
        conditions:
          - loan_to_value <= 90%
        next_step: Go ahead at normal pricing.
      - name: 30 to 75 lakh
        risk_category: low
        applies_when:
          - requested_amount > 30 lakh
          - requested_amount <= 75 lakh
        conditions:
          - loan_to_value <= 80%
        next_step: Go ahead at normal pricing.
      - name: above 75 lakh
        risk_category: low
        applies_when:
          - requested_amount > 75 lakh
        conditions:
          - loan_to_value <= 75%
        next_step: Go ahead at normal pricing.
