"""Finds the words, before or after a duration, that tie it to work."""

import re
from typing import NamedTuple

from loandesk.reading.tenure import phrases
from loandesk.reading.tenure.phrases import is_about_something_else, names_work, says_nothing_new
from loandesk.reading.tenure.text import Surroundings
from loandesk.reading.tenure.words import OCCUPATION, ORGANISATION, OTHER_ACTION, OTHER_THING
from loandesk.reading.wordlists import finder

_CLAUSE_BREAK = re.compile(
    r"(?<![0-9]),|,(?![0-9])|[.!?;\n()]|(?<!\w)&|&(?!\w)| - |--|\b(?:but|so|because|plus|however)\b"
    r"|(?<=job )(?=been\b)"
    r"|\band\b(?<!owned and)(?<!owns and)(?<!\bown and)(?<!lived and)(?<!owner and)"
    r"|\b(?=(?:i|ive|im|we|weve|which|who|where|that (?:has|have|is|i|ive))\b)"
    r"(?<!\bif )(?<!when )(?<!once )(?<!wish )(?<!until )(?<!before )(?<!after )"
)
_LINK = re.compile(
    r"(?:\b(?P<word>for|of|since|from)\b|[:=-])?"
    r"(?: ?\b(?:the|these|last|past|a total of|now|well|just|only)\b)*[ :]*\Z"
)
_LINK_REACH = 40
# After these words a duration is a deadline, an interval or an age.
_NOT_A_LENGTH = finder("""
    in within after every each per next first another than until to by at on with a an once twice when was
    age aged over during about additional final
""")
_DEADLINE = re.compile(r"\b(?:in|within|next|first|another|every) \Z")
_AGO = re.compile(r" ?(?:ago|back)\b")
_SINCE_EVENT = re.compile(r" since (?:graduat\w+|leaving|finishing|college|school)(?: \w+){0,3} \Z")
_FRONTED = re.compile(r" ?(?:for|since) (?:the )?(?:last |past )?")
_MAIN_CLAUSE = re.compile(
    r"(?: now)?,? ((?:i have|ive|(?:he|she|(?:the )?applicant) has) (?:(?! and | but )[^,.;!\n]){1,80})"
)
_ASIDE = re.compile(r"\([^()]{1,60}\),?\Z")
_COMPANY_SUFFIXES = ("inc", "llc", "ltd", "co", "corp", "llp")
_HAS_VERB = finder("have has had been am is are was were a an my our no not the own got")
_TAKES_A_NAME = re.compile(rf"{phrases.WORKS.pattern}|\b(?:been|held)\b")
# Where others bank or study, a teller or a teacher works.
_WORKPLACE = re.compile(r"been at (?:the|this|my) (?:same |current )?(?:school|college|university|bank)\Z")
_DESCRIBES_EMPLOYER = re.compile(rf"(?:my|our) (?:employer|{ORGANISATION}) (?:is|has)")
_IN_A_ROLE = re.compile(rf" as an? (?:[\w-]+ ){{0,3}}{OCCUPATION}")
_BEEN_THERE = re.compile(r"\bbeen (?:there|here|with them)\b")
_MOST_CLAUSES_BACK = 6


class Cue(NamedTuple):
    """The words that tie a duration to work."""

    before: str
    after: str = ""


def work_cue(around: Surroundings) -> Cue | None:
    own_clause = _CLAUSE_BREAK.split(around.before)[-1]
    if ago := _AGO.match(around.after):
        return Cue(own_clause, ago[0]) if _dates_the_start(own_clause) else None
    if cue := _cue_after(own_clause, around.after):
        return cue
    if _FRONTED.fullmatch(around.before):  # "For the past 3 years I have worked as ..."
        main = _MAIN_CLAUSE.match(around.after)
        return Cue(around.before, main[0]) if main and names_work(main[1]) else None
    return _cue_before(around)


def _dates_the_start(clause: str) -> bool:
    if since := _SINCE_EVENT.search(clause):
        return names_work(clause[: since.start()].strip())
    started = phrases.STARTED.search(clause)
    return started is not None and not is_about_something_else(clause[started.end() :])


def _cue_after(own_clause: str, after: str) -> Cue | None:
    follows = phrases.FOLLOWS.match(after)
    if not follows or is_about_something_else(follows[0]) or OTHER_THING.match(after, follows.end() + 1):
        return None
    if OTHER_ACTION.search(own_clause) or _DEADLINE.search(own_clause):
        return None
    # In "a cardholder for 5 years with a steady job", the duration is already spoken for.
    subject, link, _ = own_clause.rpartition(" for ")
    if link and not (says_nothing_new(subject) or names_work(subject.strip())):
        return None
    return Cue(own_clause, follows[0])


def _cue_before(around: Surroundings) -> Cue | None:
    whole = around.earlier + around.before
    link = _LINK.search(whole, max(len(around.earlier), len(whole) - _LINK_REACH))
    head = whole[: link.start() if link else None].rstrip(" ")
    is_stranded = (
        link and link["word"] == "for" and head.endswith(("been at", "been with", "been in", "ed at"))
    )
    if not is_stranded and _NOT_A_LENGTH.fullmatch(head.rpartition(" ")[2]):
        return None
    if link and link["word"] == "of" and (job := phrases.ENDS_ON_JOB.search(head)):
        return Cue(whole[job.start() :])  # "will be repaid from my job of 5 years"
    start = _subject_start(_ASIDE.sub("", head), len(around.earlier), around.after)
    return None if start is None else Cue(whole[start:])


def _subject_start(head: str, sentence_start: int, after: str) -> int | None:
    """Walks back over clauses that add nothing ("and have been there") to one that names work."""
    breaks = [(0, 0), *(found.span() for found in _CLAUSE_BREAK.finditer(head))]
    end, passed_a_name = len(head), False
    for cut, start in reversed(breaks[-_MOST_CLAUSES_BACK:]):
        clause, end = head[start:end].strip(), cut
        if names_work(clause):
            return start if not passed_a_name or _TAKES_A_NAME.search(clause) else None
        if says_nothing_new(clause) or clause in _COMPANY_SUFFIXES:
            continue
        if is_about_something_else(_WORKPLACE.sub("", clause)):
            return None
        if not passed_a_name:
            if phrases.BEEN_SOMEWHERE.search(clause):
                return start if _work_is_the_topic(head[:start], after) else None
            if _is_carried_on(clause, head[start:]):
                return start
        # Only the tail of a name or a place may be passed: "Johnson and Johnson", "Austin, Texas".
        if clause.count(" ") > 2 or _HAS_VERB.search(clause) or cut < sentence_start:
            return None
        passed_a_name = True
    return None


def _is_carried_on(clause: str, rest: str) -> bool:
    """As in "earnings vary but have been stable" and "my company is growing and I have been here"."""
    if phrases.EARNINGS.match(clause):
        return bool(re.search(phrases.STEADY, rest))
    return bool(_DESCRIBES_EMPLOYER.match(clause) and _BEEN_THERE.search(rest))


def _work_is_the_topic(earlier: str, after: str) -> bool:
    """Without it, "I have been with Acme for 5 years" could as well be about a bank or an insurer."""
    if _IN_A_ROLE.match(after):
        return True
    nearest = [clause for clause in _CLAUSE_BREAK.split(earlier) if clause.strip()][-1:]
    return any(
        phrases.MENTIONS_WORK.search(words) and not is_about_something_else(words)
        for words in [*nearest, after]
    )
