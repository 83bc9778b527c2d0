format: 1
country: US
name: Example Crédit Union
address: |
  1 Example Street, Suite #400
  Anytown, NY 10000
phone: 555-0101
equal_credit_statement: >
  Our counsel's paragraph on equal credit goes here,
  and the agency that supervises us is:
agency:
  name: Example Supervising Agency
  address: 2 Example Street, Anytown
credit_report_statement: Our counsel's wording on credit reports goes here.
bureau:
  name: Default Credit Bureau
  address: "P.O. Box #3, Anytown"
  phone: 555-0103
grievance:
  name: Grievance Redressal Officer
  address: 4 Example Marg, Pune
  phone: 020 5550 0104
  email: grievances@example.org
