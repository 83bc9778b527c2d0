"""Which fields the first release read from a file.

A row without an id gets one from those fields alone, and only they can reject a row unasked. Otherwise a
file would make copies, or stop importing, whenever Loandesk or a policy learned a column. Never edit this.
"""

import re

from loandesk.domain.application.facts import ATTRIBUTE_PREFIX

_FIELDS = frozenset(
    """applicant_id customer_id name age loan_type requested_amount currency purpose term_months interest_rate
    credit_score debt_to_income_ratio stable_income_years annual_income monthly_debt employment_type employer
    property_value down_payment loan_to_value property_type notes""".split()  # noqa: SIM905
)
_WORDS = frozenset(
    """age aged dob yob birth birthdate birthday birthyear born race racial ethnic ethnicity colour color
    black white asian hispanic hispan latino sex sexual sexuality gender transgender male female man woman
    women marital married unmarried marriage divorced widowed spouse religion religious muslim hindu christian
    jewish sikh buddhist caste creed nationality ancestry disability disabled handicap pregnant pregnancy
    maternity orientation familial""".split()  # noqa: SIM905
)
_PHRASES = ("national origin", "country of origin", "public assistance", "years old", "maritalstatus")
_PEOPLE = "applicant|borrower|customer|client|member|person|owner|holder"
_A_PERSONS_TRAIT = re.compile(rf"\b(?:co)?(?:{_PEOPLE})s?(?: s)? ?(age|sex|gender|race)\b")
_THINGS = "account|credit|file|history|loan|property|building|house|home|vehicle|car|business|company"
_THINGS += "|tradeline|trade|line|bureau|collateral|asset"
# "credit_age" and "age_of_oldest_account" are the ages of things, but "age_at_loan" is not.
_A_THINGS_AGE = re.compile(
    rf"\b(?:{_THINGS})s? age\b|\bage (?:of )?(?:the |oldest |newest )*(?:{_THINGS})s?\b"
)


def was_read(field: str) -> bool:
    """It took any attribute but those whose names it knew for protected traits."""
    if not field.startswith(ATTRIBUTE_PREFIX):
        return field in _FIELDS
    words = " ".join(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", field).lower()))
    return not (
        _A_PERSONS_TRAIT.search(words)
        or _WORDS.intersection(_A_THINGS_AGE.sub("", words).split())
        or any(phrase in words for phrase in _PHRASES)
    )
