"""A lender whose policy prices loans and asks for second approvals, and the people who work its cases."""

from datetime import UTC, datetime, timedelta

POLICY = """\
format: 2
name: Car loans
currency: USD
second_approval_when:
  - requested_amount > 500_000
  - against_advice and credit_score < 600
loan_types:
  auto:
    tiers:
      - name: A
        risk_category: low
        conditions:
          - credit_score >= 650
          - loan_to_value <= 100%
    outputs:
      interest_rate: if(credit_score >= 730, 5%, 7.5%)
    stipulations:
      - text: Proof of insurance
      - when: credit_score < 730
        text: Two recent pay slips
"""
LOW_SCORE = ["credit_score_below_minimum"]


def car(**changes):
    """It meets the policy."""
    record = {
        "loan_type": "Car Loan",
        "requested_amount": 20_000,
        "property_value": 25_000,
        "term_months": 60,
    }
    return record | {"credit_score": 700, "annual_income": 60_000, "monthly_debt": 100} | changes


def in_days(days):
    return str(datetime.now(UTC).date() + timedelta(days=days))


def key_named(desk, name):
    return desk.api.post("/keys", json={"name": name, "role": "underwriter"}).raise_for_status().json()["key"]


def decide(client, review, outcome, headers=None, **fields):
    return client.post(
        f"/reviews/{review['id']}/decisions", json={"outcome": outcome} | fields, headers=headers
    )


def applicant_of(desk, review):
    return desk.get(f"/applicants/{review['applicant_id']}")


def where(desk, review):
    applicant = applicant_of(desk, review)
    return applicant["status"], applicant["stage"]
