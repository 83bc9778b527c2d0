"""Traits that a credit policy may not rest on, recognised by name."""

import re
from functools import lru_cache


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# No ordinary word holds one of these, so they count even inside a word that can't be split.
_UNMISTAKABLE = re.compile(
    "female|(?<!en)gender|ethnicity|ethnic|religio(?:n|us)|marital|married|marriage|divorced|widow|spouse"
    "|pregnan(?:t|cy)|maternity|disabilit(?:y|ies)|handicap|hispanic|nationality|ancestry|birth|racial"
    "|sexual|caucasian|muslim|jewish|buddhist|catholic|woman|women"
)
_TRAITS = _set(
    """age ages aged dob yob born race colour color black white asian hispan latino latina latinx sex male
    males man men hindu christian sikh caste creed disabled orientation familial gay lesbian lgbt lgbtq
    husband wife elderly"""
)
_PHRASES = re.compile(
    r"\b(?:national origin|country of origin|public assistance|years old|senior citizen|civil status"
    r"|(?:native|african) american|american indian|alaska native|pacific islander|maiden name"
    r"|mother tongue|minority (?:status|group|owned|applicant|borrower))\b"
)
_PEOPLE = _set(
    """applicant borrower customer client member person owner holder buyer driver guarantor signer cosigner
    director partner child children dependent dependant student tenant employee household user parent
    proprietor founder debtor retirement majority"""
)
_THINGS = _set(
    """account acct credit file history loan property building house home vehicle car auto business company
    tradeline trade line bureau collateral asset membership relationship roof equipment machine machinery
    boat truck motorcycle bike tractor trailer rv aircraft vessel unit structure dwelling construction firm
    card debt mortgage lien invoice receivable inventory stock appraisal valuation report document statement
    application policy bankruptcy default delinquency arrears collection inquiry judgment record score
    address email phone device domain model paint exterior interior body plot lot autopay engine lease
    contract battery tyre tire"""
)
# What may stand between a thing and its age, and beside a trait in a name that is run together.
_LINKS = _set("s of the in oldest newest youngest avg average mean max min current")
_FILLERS = _set(
    """is has co at by non not over under group band bracket range bucket code flag type status category cat
    class id ind indicator year yrs month day date value main primary first second joint skin foreign head
    book goods list national origin country public assistance old senior citizen civil native african
    american indian alaska pacific islander maiden name maturity origination limit mother tongue minority
    owned"""
)
# Ordinary words that could be split into the ones above.
_WHOLE = _set("manage bandage overage coverage damage")
_KNOWN = _TRAITS | _PEOPLE | _THINGS | _LINKS | _FILLERS | _WHOLE
_LONGEST = max(map(len, _KNOWN)) + 1
_MAX_SPLIT = 64  # letters; no attribute has a longer name

_OF_THINGS_TOO = _set("age ages aged colour color orientation disabled")
_COLOURED = _set("book goods list listed box label collar card paint")
_ORDINARY_AFTER = {
    "black": _COLOURED,
    "white": _COLOURED,
    "aged": _THINGS | {"debtor"},
    "man": _set("hour made"),
}


@lru_cache(maxsize=4096)
def protected_trait(name: str) -> str | None:
    """The word in a field, column or attribute name that makes it a protected trait, if any."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", name).lower()
    words = [word for run in re.findall(r"[^\W\d_]+", spaced) for word in _split(run)]
    text = " ".join(words)
    if found := _UNMISTAKABLE.search(text):
        return found[0]
    for at, word in enumerate(words):
        if word in _TRAITS and not _is_a_things(word, words[:at], words[at + 1 :]):
            return word
    return found[0] if (found := _PHRASES.search(text)) else None


def _is_among(word: str, nouns: frozenset[str]) -> bool:
    return word in nouns or word.removesuffix("s") in nouns


def _split(run: str) -> list[str]:
    """`agegroup` as the fewest known words. `mortgage` and `sussex` have no such split, and stay whole."""
    best: dict[int, list[str]] = {0: []}
    for end in range(1, min(len(run), _MAX_SPLIT) + 1):
        splits = [
            [*best[start], word]
            for start in range(max(end - _LONGEST, 0), end)
            if start in best and len(word := run[start:end]) > 1 and _is_among(word, _KNOWN)
        ]
        if splits:
            best[end] = min(splits, key=len)
    return best.get(len(run), [run])


def _is_a_things(word: str, before: list[str], after: list[str]) -> bool:
    """`vehicle_age` and `age_of_roof` are, but `age_at_loan` is not. In doubt, it is a person's."""
    if after and _is_among(after[0], _ORDINARY_AFTER.get(word, frozenset())):
        return True
    if word not in _OF_THINGS_TOO:
        return False
    left, right = ([each for each in side if each not in _LINKS] for side in (before, after))
    if after[:1] == ["of"] and right:
        # The last noun is the owner: `age_of_customer_account`, but `age_of_account_holder`.
        nouns = [each for each in right if _is_among(each, _PEOPLE | _THINGS | {"skin"})]
        return _is_among(nouns[-1], _THINGS) if nouns else word == "age"
    if left and _is_among(left[-1], _PEOPLE):
        return False
    if any(_is_among(each, _PEOPLE) for each in right[:2]):
        return False
    return any(_is_among(each, _THINGS) for each in left[-1:] + right[:1])
