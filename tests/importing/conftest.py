import pytest

from loandesk.domain.policy.file.parsing import parse_policy

_POLICY = """
format: 2
name: Own facts
currency: USD
facts:
  mileage: {type: number}
  reserves: {type: money}
  utilisation: {type: percent}
  years_at_address: {type: years}
  seasoning: {type: months}
  grade: {type: choice, values: [A1, B2, none]}
  prior_default: {type: yes_no}
  last_bankruptcy: {type: date}
  mode: {type: choice, values: [online, branch]}
loan_types:
  home:
    tiers:
      - name: A
        risk_category: low
        conditions:
          - annual_income >= 60_000
          - prior_default == false
    outputs:
      interest_rate: 5%
    stipulations:
      - text: Proof of insurance
"""


@pytest.fixture(scope="session")
def own_facts_text():
    return _POLICY


@pytest.fixture(scope="session")
def policies():
    return [parse_policy(_POLICY)]
