"""Catches prose that contradicts the policy result. The result itself never depends on prose."""

import re
from collections.abc import Iterable, Iterator

from loandesk.agents.attempts import Fault
from loandesk.domain.policy.evaluator import Evaluation

_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|\n")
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


def check_agrees_with(texts: Iterable[str], evaluation: Evaluation) -> None:
    for clause in _plain_clauses(texts):
        if evaluation.tier is None:
            says_met = _affirms(_MEETS, clause) and not _ONE_FACT.search(clause)
            if says_met or _affirms(_APPROVES, clause):
                raise Fault("It spoke of approval, or of the policy being met. The policy is not met.")
            if evaluation.status != "not_met" and _declines(clause):
                raise Fault("It spoke of declining. The policy gave no verdict; an underwriter must judge.")
            continue
        about_a_better_tier = any(
            judged.tier.name.lower() in clause for judged in evaluation.tiers if judged.outcome != "met"
        )
        if not about_a_better_tier and (_FAILS.search(clause) or _declines(clause)):
            raise Fault("It spoke of declining, or of the policy not being met. The policy is met.")


def check_gives_no_verdict(texts: Iterable[str]) -> None:
    """For an agent that works before the policy has been checked."""
    for clause in _plain_clauses(texts):
        if _declines(clause) or (_affirms(_APPROVES, clause) and _ABOUT_THE_LOAN.search(clause)):
            raise Fault("It judged the application. Only describe it.")


def _declines(clause: str) -> bool:
    return _affirms(_DECLINES, clause) and bool(_ABOUT_THE_LOAN.search(clause))


def _affirms(pattern: re.Pattern[str], clause: str) -> bool:
    return any(not _NEGATED.search(clause, 0, found.start()) for found in pattern.finditer(clause))


def _plain_clauses(texts: Iterable[str]) -> Iterator[str]:
    """The clauses of sentences that assert something, as against supposing it."""
    for text in texts:
        for sentence in _SENTENCE_END.split(text.lower().replace("’", "'")):
            if not _CONDITIONAL.search(sentence):
                yield from _CLAUSE_END.split(sentence)
