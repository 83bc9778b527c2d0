"""Whether a statement is about the applicant or about someone else."""

import re

from loandesk.reading.sentences import NOTES, sentence_ends
from loandesk.reading.tenure.text import Surroundings
from loandesk.reading.wordlists import any_of, finder

_WOMEN = "wife wifes wives girlfriend gf mother mom mum sister daughter aunt niece grandmother"
_MEN = "husband hubby boyfriend bf father dad brother son uncle nephew grandfather"
_EITHER = """
    spouse partner fianc[eé]e? significant_other co.?(?:applicant|borrower|signer|worker) guarantor friend
    cousin roommate boss tenant landlord colleague neighbou?r seller parent in.law(?!_enforcement)
"""
_OTHER = any_of(" ".join(f"{word}s?" for word in f"{_WOMEN} {_MEN} {_EITHER}".split()))
_PERSON = re.compile(
    rf"(?P<other>{_OTHER}|\b(?:my|our|the previous) (?:manager|supervisor|owner|employees|staff)\b)"
    r"|\b(?:(?P<self>i|ive|im|iam|we|weve|myself|applicants?|borrowers?|customer|client|my)"
    r"|(?P<he>he|hes|his)|(?P<she>she|shes|her)|(?P<who>who|whos|whose)|(?P<you>you|your|they|theyve))\b"
)
_FIRST_PERSON = finder("i ive im my")
_COULD_BE = {"he": finder(f"{_MEN} {_EITHER}"), "she": finder(f"{_WOMEN} {_EITHER}")}
_DESCRIBES_SELF = re.compile(r"\b(?:am|im|is|as|being) an? (?:[\w-]+ ){0,4}\Z|^\W*(?:single|married) \Z")
_IS_OBJECT = re.compile(r"\b(?:with|supports?|have|has) (?:(?:my|his|her|an?) )?\Z")
_CARRIES_ON = re.compile(r"(?:\band|\bbut|[,.\n]) ?(?:have|am)\b")
_ASSIGNED_AFTER = re.compile(rf" ?(?:\(|for (?:my|his|her) |by (?:my|his|her) ){_OTHER}")


def is_about_someone_else(around: Surroundings) -> bool:
    return bool(_ASSIGNED_AFTER.match(around.after)) or _ends_on_someone_else(around.earlier + around.before)


def _ends_on_someone_else(words: str) -> bool:
    """The last person named is the subject, unless the grammar says otherwise."""
    for person in reversed(list(_PERSON.finditer(words))):
        before, after = words[: person.start()], words[person.end() :]
        match person.lastgroup:
            case "self":
                return False
            case "he" | "she" as pronoun:
                return bool(_FIRST_PERSON.search(words) or _COULD_BE[pronoun].search(before))
            case "who":
                return not _DESCRIBES_SELF.search(before.rstrip(", ")[-60:] + " ")
            case "you" if any(sentence_ends(after, NOTES)) or before.endswith("thank "):
                continue
        if person[0] in ("sons", "brothers") and not before.endswith(("my ", "his ", "her ", "our ")):
            continue  # "Baker & Sons"
        if _DESCRIBES_SELF.search(before[-60:]) or _CARRIES_ON.search(after):
            continue
        if not (_IS_OBJECT.search(before[-20:]) and after.startswith(" and ")):
            return True
    return False
