"""The ordinary words of money education. A word outside them may be a name, so it needs a source."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

_VOWELS = "aeiou"


@cache
def _sections() -> dict[str, list[str]]:
    text = re.sub(r"(?m)^#.*", "", Path(__file__).with_name("vocabulary.txt").read_text("utf-8"))
    parts = re.split(r"\[(\w+)\]", text)
    return {name: listed.split() for name, listed in zip(parts[1::2], parts[2::2], strict=True)}


def is_ordinary(word: str) -> bool:
    return word.lower() in _ordinary()


def is_abbreviation(word: str) -> bool:
    return word.removesuffix("s") in _sections()["abbreviations"]


def is_noun(word: str) -> bool:
    """Only those that are no verb as well."""
    return word in _sections()["nouns"]


def is_verb(word: str) -> bool:
    """Whether this can be a verb's plain form, the one that gives an order."""
    return word.lower() in _verbs()


@cache
def _verbs() -> frozenset[str]:
    listed = _sections()["verbs"]
    british = [re.sub("(?<=[iy])ze$", "se", verb) for verb in listed]
    return frozenset(prefix + verb for verb in (*listed, *british) for prefix in ("", "re"))


@cache
def _ordinary() -> frozenset[str]:
    """Each kind of word gets only its own endings: "earn" must not let in "Earnest"."""
    listed = _sections()
    known = set(listed["fixed"])
    for noun in (*listed["nouns"], *(noun.replace("ization", "isation") for noun in listed["nouns"])):
        known |= {noun, _plural(noun)}
    for verb in _verbs():
        done, doing = list(_with_ending(verb, "ed")), list(_with_ending(verb, "ing"))
        known |= {verb, _plural(verb), *done, *doing}
        known |= {f"{prefix}{form}" for prefix in ("un", "under", "over") for form in (*done, *doing)}
        known |= {f"{form}{ending}" for form in (*done, *doing) for ending in ("s", "ly")}
    for adjective in listed["adjectives"]:
        forms = {
            adjective,
            _adverb(adjective),
            *_with_ending(adjective, "er"),
            *_with_ending(adjective, "est"),
        }
        known |= forms | {f"un{form}" for form in forms}
    return frozenset(known)


def _ends_in_y(word: str) -> bool:
    return word[-1] == "y" and word[-2] not in _VOWELS


def _plural(word: str) -> str:
    if _ends_in_y(word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh", "go")) else "s")


def _adverb(adjective: str) -> str:
    if _ends_in_y(adjective):
        return adjective[:-1] + "ily"
    if adjective.endswith(("ble", "ple", "tle", "ll")):
        return adjective[:-1] + ("ly" if adjective.endswith("ll") else "y")
    if adjective.endswith("ic") and adjective != "public":
        return adjective + "ally"
    return (adjective[:-1] if adjective == "true" else adjective) + "ly"


def _with_ending(word: str, ending: str) -> Iterator[str]:
    """Both spellings where stress decides, as in "budgeted" and "regretted"."""
    if word.endswith("e") and not (ending == "ing" and word.endswith("ee")):
        yield word[:-1] + ending
    elif _ends_in_y(word) and ending != "ing":
        yield word[:-1] + "i" + ending
    else:
        yield word + ending
        if word[-2] in _VOWELS and word[-1] not in f"{_VOWELS}wxy":
            yield word + word[-1] + ending
