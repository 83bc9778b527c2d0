# Who you are, and the wording that your notices must carry. A notice is a draft until all that it needs is here.
# After an edit, run: loandesk notices check
#
# Put text in quotes if it holds a colon or a number sign. For several lines, write a bar and indent them:
#   address: |
#     1 Example Street
#     Anytown

format: 1

# US or IN. It chooses the templates, and what a notice must hold.
# If you lend in both, leave it empty, and each loan's currency chooses.
country:

name:
address:
phone:

# For the US. Loandesk ships no statutory wording, so take these paragraphs from your counsel.
# The paragraph on the Equal Credit Opportunity Act. The agency's name and address are printed after it.
equal_credit_statement:

# The federal agency that supervises you under that Act.
agency:
  name:
  address:

# What an applicant is told when a credit report was used: that the bureau did not decide, and that they
# may have a free copy of the report within 60 days, and may dispute it.
credit_report_statement:

# Optional. The credit bureau that a notice names, unless its own details name another.
bureau:
  name:
  address:
  phone:

# For India: whom an applicant can complain to. Give a name, and at least one way to reach them.
grievance:
  name:
  address:
  phone:
  email:
