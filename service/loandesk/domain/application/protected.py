"""Traits that a credit policy may not rest on, recognised by name."""

import re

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


def protected_trait(name: str) -> str | None:
    """The word in a field, column or attribute name that makes it a protected trait, if any."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    words = " ".join(re.findall(r"[^\W\d_]+", spaced))
    if found := _A_PERSONS_TRAIT.search(words):
        return found[1]
    word = next((word for word in _A_THINGS_AGE.sub("", words).split() if word in _WORDS), None)
    return word or next((phrase for phrase in _PHRASES if phrase in words), None)
