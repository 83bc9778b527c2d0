"""Places a sum or a score by the words beside it."""

import re

from loandesk.reading.intake_chat import cues
from loandesk.reading.intake_chat.answers import Answers
from loandesk.reading.intake_chat.cues import OTHER, Cue, cue_at_start, last_cue
from loandesk.reading.intake_chat.fields import MONEY, is_for_property
from loandesk.reading.intake_chat.placing.placed import Placed, fits
from loandesk.reading.intake_chat.text import Message

_LEADS_TO_A_FIGURE = re.compile(r"(?: (?:is|of|value|worth|score|about|around))*[ :=]*")
_FOR_THE_CAR = re.compile(rf" (?:for|on) (?:the|my) {cues.VEHICLE.pattern}")
_FROM_WORK = re.compile(r" (?:from|at) (?:my )?(?:job|work|business|employer)\b")
_PAYMENT_ON_A_LOAN = re.compile(r" (?:\w+ )?(?:loan|mortgage) (?:emi|payment)")
_KIND_OF_LOAN = re.compile(r"(?:car|auto|bike|student|personal) loan|\bmy (?:mortgage|home loan) is")
_MOST_FILLER_WORDS = 3


def target_of_number(
    text: Message, one: Placed, last: Placed | None, answers: Answers, runs_on: bool
) -> tuple[str | None, int]:
    """Also gives the length of its label, if that follows it. `runs_on`: its clause has another figure."""
    lead, trail = last_cue(one.before), cue_at_start(one.after)
    if lead and lead.target != OTHER and not fits(one.figure, lead.target) and not one.figure.period:
        lead = None
    if trail and _trail_wins(one, lead, trail, runs_on):
        return _in_context(text, one, trail.target, answers), trail.end
    return _in_context(text, one, lead.target if lead else _carried_over(text, one, last), answers), 0


def _trail_wins(one: Placed, lead: Cue | None, trail: Cue, runs_on: bool) -> bool:
    if trail.is_weak and trail.target == "property_value" and not one.figure.period:
        return False  # "45 lakh for a flat"
    if lead is None:
        return True
    narrows = trail.target in (OTHER, "down_payment")
    if trail.is_weak and lead.target == "monthly_debt":
        return trail.target != "requested_amount"  # "I pay 900 in rent", but "I pay 900 on my loan"
    if trail.is_weak and lead.is_weak and lead.target == OTHER:
        return trail.target == "monthly_debt"  # "I spend 900 on debts"
    if trail.is_weak:
        return narrows and not lead.is_weak
    has_article = one.before.endswith((" a ", " an "))  # "a loan for a 60 lakh flat"
    if runs_on and _LEADS_TO_A_FIGURE.fullmatch(one.after, trail.end):
        return has_article  # "loan 45 lakh salary 12 lakh"
    return lead.is_weak or narrows or has_article or one.before.endswith(" with ")  # "a loan with 20k EMI"


def _carried_over(text: Message, one: Placed, last: Placed | None) -> str | None:
    """For "I need a home loan, about 45 lakh" and "a loan of 45 lakh, sorry, 50 lakh"."""
    if one.figure.period and _FOR_THE_CAR.match(one.after):
        return "monthly_debt"
    if one.figure.period and _FROM_WORK.match(one.after):
        return "annual_income"
    if last and last.target in (*MONEY, "credit_score") and fits(one.figure, last.target):
        is_next_debt = last.target == "monthly_debt" and cues.VEHICLE.search(one.words)
        if is_next_debt or text.corrects_between(last.figure.span, one.figure.span):
            return last.target
    clause = text.clause_before(one.figure.span)
    if clause is None or (last and last.figure.span.end > clause.start):
        return None
    cue = last_cue(text[clause]) if len(one.words.split()) <= _MOST_FILLER_WORDS else None
    if cue is None or not (cue.target == OTHER or fits(one.figure, cue.target)):
        return None
    if cue.target == "property_value" and cues.WANTING.search(text[clause]):
        return None  # "I need money for a flat, 45 lakh" could be either
    return cue.target


def _in_context(text: Message, one: Placed, target: str | None, answers: Answers) -> str | None:
    """Tells the loan that they want from those that they have, and their own figures from a household's."""
    is_wanted = cues.WANTING.search(text.lead_in(one.figure.span))
    match target:
        case None:
            return None
        case cues.OTHER if one.figure.period and one.before.endswith(" owe "):
            return "monthly_debt"
        case "requested_amount" | "property_value" if one.figure.period:
            return OTHER if is_wanted else "monthly_debt"
        case "requested_amount" if not is_wanted:
            if one.before.endswith((" on a ", " on my ")) and "loan" in one.after:
                return OTHER
            is_answer = answers.asked == "monthly_debt" and _KIND_OF_LOAN.search(one.words)
            if is_answer or _PAYMENT_ON_A_LOAN.match(one.after):
                return "monthly_debt"
            if cues.HELD_LOAN.search(one.words):
                return OTHER
        case "annual_income" if cues.SHARED.search(one.words):
            return OTHER
        case "monthly_debt" if is_wanted and not text.corrects:
            return OTHER  # the payment that they hope for
        case "property_value" if cues.VEHICLE.search(one.words):
            return OTHER
        case "property_value" if not is_for_property(answers.values) and "loan" not in text.lower:
            return OTHER
    return target if fits(one.figure, target) else OTHER
