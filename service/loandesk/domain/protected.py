"""Traits that a credit policy may not rest on, recognised by name."""

import re

_WORDS = frozenset(
    """age aged dob birth birthdate birthday birthyear born race racial ethnic ethnicity colour color black
    white asian hispanic hispan latino sex gender male female marital married marriage divorced widowed
    spouse religion religious caste creed nationality ancestry disability disabled handicap pregnant
    pregnancy maternity orientation familial""".split()  # noqa: SIM905
)
_PHRASES = ("national origin", "country of origin", "public assistance", "years old", "maritalstatus")
# "credit_age" and "vehicle_age" are the ages of things.
_THINGS = frozenset(
    """account accounts credit file loan property building house home vehicle car business company
    tradeline trade line bureau collateral asset""".split()  # noqa: SIM905
)


def protected_trait(name: str) -> str | None:
    """The word in a field, column or attribute name that makes it a protected trait, if any."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    words: list[str] = re.findall(r"[^\W\d_]+", spaced)
    for word in words:
        if word in _WORDS and not (word == "age" and _THINGS.intersection(words)):
            return word
    return next((phrase for phrase in _PHRASES if phrase in " ".join(words)), None)
