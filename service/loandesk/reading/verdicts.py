"""Reads what prose about an application says of the outcome: approve, decline, policy met or not."""

import re
from collections.abc import Iterable, Iterator

from loandesk.reading.sentences import split_sentences

_SEMICOLON = re.compile(r"(?<=;)\s")
_CLAUSE_END = re.compile(r",|:|\b(?:but|however|although|though|so|therefore|and)\b")
_POLICY = (
    r"(?:(?:all|every|of|the|our|lending|credit|risk|minimum|necessary|required|loan|eligibility) ){0,4}"
)
_WHOLE = r"(?:policy|requirements|criteria|conditions|checks)\b(?! (?:for|of|on|regarding|except)\b)"
_APPROVES = re.compile(
    r"\bapprov(?:e|ed|ing)\b|\b(?:recommend\w*|suitable|ready|eligible|qualif\w+)(?: \w+){0,2} approval\b"
    r"|\bapproval is (?:recommended|granted|advised)\b|\b(?:is|are) eligible\b|\bqualifies\b"
    r"|\b(?:grant|disburse|sanction|offer|fund|proceed with|go ahead with) (?:the|this) loan\b|\bfast.track\b"
)
_MEETS = re.compile(
    rf"\b(?:meets|met|satisfies|passes|passed|complies with) {_POLICY}{_WHOLE}"
    r"|\b(?:policy|all (?:\w+ ){0,2}(?:requirements|criteria|conditions|checks)) (?:is|are|was|were) "
    r"(?:fully )?(?:met|satisfied|passed)\b"
)
_DECLINES = re.compile(r"\b(?:decline|deny|reject|declined|denied|rejected)\b(?! in\b)|\bineligible\b")
_FAILS = re.compile(
    rf"(?:\bnot|n't|\bfails to|\bfailed to) (?:meet|satisfy|pass) {_POLICY}policy\b(?! (?:for|of)\b)"
    r"|\bpolicy (?:is|was) not (?:met|satisfied)\b|\bfails the policy\b"
    r"|(?:\bnot|n't|cannot) (?:be )?(?:approved?|eligible|qualify)\b(?! for (?!(?:a|the|this) loan))"
)
_ABOUT_THE_LOAN = re.compile(
    r"\b(?:loan|application|applicant|request|recommend\w*|should|must|it is)\b|^\W*\w+\W*$"
)
_NEGATED = re.compile(r"\b(?:not|no|never|none|neither|nor|cannot|without|unable|against)\b|n't\b")
_CONDITIONAL = re.compile(
    r"\b(?:if|unless|until|once|when|whether|before|after|could|would|might|may|need\w*|requir(?:e|es)|"
    r"in order to|to be|ensure|chances?|previous\w*|earlier|past|elsewhere)\b"
)
_ONE_FACT = re.compile(r"\b(?:score|ratio|income|amount|value|payment|term|rate)\b")


def asserted_clauses(texts: Iterable[str]) -> Iterator[str]:
    """The clauses of sentences that assert something, as against supposing it."""
    for text in texts:
        for sentence in filter(None, split_sentences(text.lower().replace("’", "'"))):
            for part in _SEMICOLON.split(sentence):  # an "if" reaches no further
                if not _CONDITIONAL.search(part):
                    yield from _CLAUSE_END.split(part)


def approves(clause: str) -> bool:
    return _affirms(_APPROVES, clause)


def says_policy_is_met(clause: str) -> bool:
    return _affirms(_MEETS, clause) and not _ONE_FACT.search(clause)


def says_policy_is_not_met(clause: str) -> bool:
    return bool(_FAILS.search(clause))


def judges_the_loan(clause: str) -> bool:
    return declines(clause) or (approves(clause) and bool(_ABOUT_THE_LOAN.search(clause)))


def declines(clause: str) -> bool:
    return _affirms(_DECLINES, clause) and bool(_ABOUT_THE_LOAN.search(clause))


def _affirms(pattern: re.Pattern[str], clause: str) -> bool:
    """A negation before the first match is before every other too."""
    found = pattern.search(clause)
    return found is not None and not _NEGATED.search(clause, 0, found.start())
