"""Reads the short descriptions in a record: the employment type, the employer and the property type."""

import re

_NO_WORK = re.compile(
    r"\W*(?:un-?employed|not (?:employed|working)|no (?:job|employment|work)|jobless|none)\b", re.I
)
_NO_EMPLOYER = re.compile("self|retire|freelanc|pension|benefit|business", re.I)
_VAGUE_WORDS = frozenset(
    """a an the my some self own private pvt ltd limited inc llc company co firm business employer employed
    various several multiple unknown undisclosed confidential none other misc tbd tba test abc xyz xxx work
    job office local big small""".split()  # noqa: SIM905
)
_HARD_TO_SELL = re.compile(
    r"land|plot|mobile|manufactured|invest|commercial|co-?op|vacation|second|construction", re.I
)


def means_no_work(employment_type: str) -> bool:
    return bool(_NO_WORK.match(employment_type))


def means_no_employer(employment_type: str) -> bool:
    return means_no_work(employment_type) or bool(_NO_EMPLOYER.search(employment_type))


def means_self_employed(employment_type: str) -> bool:
    return "self" in employment_type.lower()


def is_vague(employer: str) -> bool:
    """Whether it has no word that could tell one employer from another, as in "Private Company"."""
    return _VAGUE_WORDS.issuperset(re.findall(r"\w+", employer.lower()))


def is_hard_to_sell(property_type: str) -> bool:
    return bool(_HARD_TO_SELL.search(property_type))
