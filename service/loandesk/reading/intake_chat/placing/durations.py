"""Tells the loan's term from the years of income, and both from any other length of time."""

import re

from loandesk.reading.intake_chat import cues
from loandesk.reading.intake_chat.answers import Answers
from loandesk.reading.intake_chat.cues import OTHER
from loandesk.reading.intake_chat.placing.placed import TENURE, TERM, TIMES, Placed
from loandesk.reading.intake_chat.text import Message

# "5 years at Infosys", but not "15 years at 7%".
_AT_A_JOB = re.compile(
    r" (?:as |in (?:my|the|this) (?:current|same|job)\b"
    r"|(?:at|with) (?!(?:an? |the )?(?:$|[0-9]|fixed|low|interest|rate|no |most|least|max|emi|monthly)))"
)
_A_LOAN = re.compile(r" (?:\w+ )?(?:loan|mortgage)\b")
_PRESENT_JOB = re.compile(r"\b(?:current|present) (?:employer|job|company)")


def target_of_duration(text: Message, one: Placed, last: Placed | None, answers: Answers) -> str | None:
    near = f"{one.before[-60:]} {' '.join(one.after.split()[:4])}"
    is_whole_career = "exp" in near and "current" not in near and text.has(_PRESENT_JOB, text.whole)
    is_a_date = one.after.startswith(" ago") and not re.search("joined|started", near)
    if is_whole_career or is_a_date or cues.NOT_WORK_OR_TERM.search(near):
        return OTHER
    if _is_of_a_held_loan(text, one, answers):
        return OTHER
    if _AT_A_JOB.match(one.after) or one.before.endswith(" since "):
        return TENURE
    work, term = (_end_of_last(cue, one.before) for cue in (cues.WORK, cues.TERM))
    if work or term:
        return TENURE if work > term else TERM
    is_after_amount = last and (last.target or answers.asked) == "requested_amount"
    amount_end = last.figure.span.end if last and is_after_amount else -1
    if amount_end > text.clause(one.figure.span).start or cues.TERM.search(near):
        return TERM
    lead_in = text.lead_in(one.figure.span)
    if cues.WORK.search(f"{lead_in} {near}"):
        return TENURE
    if cues.WANTING.search(lead_in) or cues.TERM.search(lead_in):
        return TERM
    return _from_what_came_before(text, one, last, answers, amount_end)


def _is_of_a_held_loan(text: Message, one: Placed, answers: Answers) -> bool:
    """As in "I have a 3 year car loan"."""
    lead_in = text.lead_in(one.figure.span)
    if not _A_LOAN.match(one.after) or text.corrects or cues.WANTING.search(lead_in):
        return False
    return answers.asked == "monthly_debt" or bool(cues.HELD_LOAN.search(lead_in))


def _from_what_came_before(
    text: Message, one: Placed, last: Placed | None, answers: Answers, amount_end: int
) -> str | None:
    if last and last.target in TIMES and text.corrects_between(last.figure.span, one.figure.span):
        return last.target
    if answers.asked in ("employment_type", "employer") and not text.corrects:
        return TENURE
    previous = text.clause_before(one.figure.span)
    if previous is None or text.has(cues.HELD_LOAN, previous):
        return None
    if amount_end > previous.start or text.has(cues.TERM, previous):
        return TERM
    return TENURE if text.has(cues.WORK, previous) and answers.asked != TERM else None


def _end_of_last(pattern: re.Pattern[str], words: str) -> int:
    return max((found.end() for found in pattern.finditer(words)), default=0)
