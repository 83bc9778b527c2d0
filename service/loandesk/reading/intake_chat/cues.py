"""The words around a figure that say what it is."""

import re
from typing import NamedTuple

from loandesk.reading.wordlists import any_of, finder

OTHER = "other"  # a figure about something that the chat doesn't collect
_HOME = (
    r"house home flat apartment apt condo(?:minium)? town(?:house|home) villa bungalow duplex plot property"
)
_CUES = {
    "requested_amount": r"""
        loan(?:_amount|_amt|_worth|_value)? mortgage(?:_amount)? amount amt borrow(?:ing)? financ(?:e|ing)
        lend refi(?:nance)? principal
    """,
    "annual_income": r"""
        income salary sal earn(?:s|ings?)? mak(?:e|es|ing)(?!_(?:it|that|this|the)) ctc package wages? pension
        take.?home bring(?:s|ing)?_(?:in|home) pull(?:ing)?_in (?:my|annual|monthly|base|gross)_pay pays_me
        (?:get|am|i'?m)_paid in.hand draw(?:ing)? profits? gross clear
    """,
    "monthly_debt": r"""
        debts? emis? (?:re)?payments? instal+ments? obligations? liabilities (?:credit_)?cards? car_note
        student_loans loans minimums loan_(?:re)?payments
    """,
    "credit_score": r"(?:credit_)?score credit(?:_rating)? cibil fico experian equifax transunion",
    "property_value": rf"""
        {_HOME} place [0-9]_?bhk worth valued? valuation costs? costing priced? listed appraised
    """,
    "down_payment": r"down.?payment down deposit upfront own_contribution margin_money",
    "term_months": r"term tenure tenor",
    "stable_income_years": r"years(?:_of_(?:stable_)?income)?(?=_(?:is|should|to)|:) experience",
    OTHER: r"""
        rent(?:al)? renting savings? saved bonus(?:es)? commissions? overtime expenses groceries bills
        insurance tax(?:es)?(?<!before_tax)(?<!before_taxes)(?<!after_tax)(?<!after_taxes) fees? balance
        outstanding owe owing limit turnover revenue sales afford budget phone mobile number pin(?:code)? zip
        ssn aadhaa?r pan account age aged born since rate interest raise hike left remaining
        (?:can|could)_(?:afford_to_|only_)?pay
    """,
}
# Verbs that a noun straight after the figure overrules: "I need a 60 lakh flat", "I pay 900 rent".
_WEAK_CUES = {
    "requested_amount": r"""
        need(?:s|ed|ing)? want(?:ed)? require[ds]? (?:look|ask|apply|hop)(?:ing)?_for seeking (?:d|would)_like
    """,
    "annual_income": r"i'?m_on(?=_$) i_am_on(?=_$)",
    "monthly_debt": r"pay(?:ing)?",
    "property_value": r"buy(?:ing)? purchas(?:e|ing)",
    "down_payment": r"put(?:ting)?",
    OTHER: r"spend(?:ing)? sav(?:e|ing) invest(?:ed|ing)?",
}
_STRONG = {target: finder(words) for target, words in _CUES.items()}
_WEAK = {target: finder(words) for target, words in _WEAK_CUES.items()}
_BETWEEN = re.compile(
    r" ?(?P<link>(?:in|on|for|towards?|as|of|from|ka|goes to(?:wards?)?) )?(?:(?:my|a|an|the|our) )?"
    r"(?:(?:existing|current|other|total|monthly|annual|yearly|base|new|car|auto|bike|personal|student"
    r"|education|home|housing|business|gold|[0-9] ?bhk|single.family) ){0,2}"
)
_AMOUNT_FIRST = re.compile(rf"{any_of(_HOME)} ?(?:loan|mortgage)")

HELD_LOAN = finder(r"""
    existing current(?:ly)? already ongoing running took outstanding paying pay(?!_(?:it_)?(?:off|back)) emis?
    payments? (?:i|we)(?:'ve|_also|_still|_do)?_(?:have|got|had)(?!_to|_decided) paid_off closed
    denied refused
""")
WANTING = finder(
    r"need(?:s|ed|ing)? want(?:ed)? require[ds]? looking appl(?:y|ying) like seeking interested hoping"
)
SHARED = finder("household combined together joint(?:ly)? family our we")
VEHICLE = finder(r"car truck suv bike motorcycle scooter vehicle van sedan")
TERM = finder(r"""
    loan mortgage term tenure(?<!job_tenure) tenor re?pay\w* pay(?:ing)?_(?:it_)?(?:back|off) payback fixed
    borrow\w* financ(?:e|ed|ing) spread duration period amorti[sz]\w+
""")
WORK = finder(r"""
    work(?:ing|ed)? jobs? employ(?:ed|er|ment) experience exp company business practice salaried freelanc\w+
    service income earning been_(?:with|at|there|here|an?|doing|teaching|running) joined retired firm role
    there
""")
NOT_WORK_OR_TERM = finder(r"""
    liv(?:e|ed|ing) rent(?:ed|ing) stay(?:ed|ing) married unemployed jobless laid_off quit left remaining old
    age history bankrupt\w* default\w* gap break customer saving built was contract_(?:ends|for)
    retir(?:e|ing)
""")


class Cue(NamedTuple):
    target: str  # a field, or OTHER
    start: int
    end: int
    is_weak: bool = False  # a verb before the figure, or a noun linked to it by "on" or "for"


def last_cue(words: str) -> Cue | None:
    found = [
        Cue(target, match.start(), match.end(), patterns is _WEAK)
        for patterns in (_STRONG, _WEAK)
        for target, pattern in patterns.items()
        for match in pattern.finditer(words)
    ]
    return max(found, key=lambda cue: (cue.end, -cue.start), default=None)


def cue_at_start(words: str) -> Cue | None:
    """The noun that follows a figure, as in "5,000 in EMIs" and "45 lakh home loan"."""
    between = _BETWEEN.match(words)
    assert between is not None
    # Any of the adjectives may be the noun itself: "a 60 lakh home".
    places = [between.end(), *(word.start() for word in re.finditer(r"\b\w", between[0]))]
    for at in sorted(places, reverse=True):
        found = [(match.end(), target) for target, cue in _STRONG.items() if (match := cue.match(words, at))]
        if found:
            end, target = max(found)
            return Cue(
                "requested_amount" if _AMOUNT_FIRST.match(words, at) else target,
                at,
                end,
                bool(between["link"]),
            )
    return None
