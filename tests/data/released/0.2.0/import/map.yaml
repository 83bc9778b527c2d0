columns:
  applicant_id: Ref
  name: Borrower
  requested_amount: {column: Sum wanted, scale: 1000}
  annual_income: {column: Pay, scale: 12, decimal: comma}
  credit_score: {low: From, high: To}
  term_months: {column: Length, unit: years}
  debt_to_income_ratio: {column: DTI, scale: 100, decimal: point}
  attributes.late_payments: Arrears
  interest_rate: null
set:
  loan_type: home
  currency: INR
encoding: utf-8
