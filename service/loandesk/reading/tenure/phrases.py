"""The ways of saying that someone holds a job, runs a business or has an income."""

import re

from loandesk.reading.tenure.words import (
    BUSINESS,
    INCOME,
    JOB,
    LARGE_EMPLOYER,
    OCCUPATION,
    ORGANISATION,
    OTHER_ACTION,
    OTHER_THING,
    SERVICE,
)
from loandesk.reading.wordlists import any_of, finder


def _words(most: int) -> str:
    return rf"(?:[\w&/$-]+ ){{0,{most}}}?"


def _adjectives(most: int) -> str:
    """Any words but those that would start another phrase."""
    small = "i|ive|an?|the|my|our|with|to|by|from|for|on|at|in|have|had|has|been|is|that|about"
    return rf"(?:(?!(?:{small}) )[\w&/$-]+ ){{0,{most}}}?"


STEADY = any_of("stable steady steadily consistent secure regular reliable solid permanent continuous")
_SAME = r"\b(?:same|current|present)\b"
_THE = r"(?:(?:an?|the|my|our|his|her|this|that|one) )"
_PLACE = rf"(?:{JOB}|{ORGANISATION}|{SERVICE}|{BUSINESS}|{LARGE_EMPLOYER})"
# Words that say nothing of what a clause is about.
_FILLER = any_of("""
    i ive im we weve he she hes shes it its that which where who have has had been am is are was a an the
    there their here them with at in for now currently still also very really quite so this same one doing
    held done position stable steady secure consistent regular solid good great well full.?time permanent love
    enjoy like my (?:continuous|consistent|happi|successful|actual|present)ly applicant borrower customer of
    going strong completed run served maintained kept mine remained both worked owned operated running
    received drawn
""")

_NOT_FOR_PAY = any_of("""
    (?:(?:very|really|so|extremely)_)?(?:hard|diligently)(?!_(?:at|for)_(?:the|my)_(?:same|job|current))
    on(?!_(?:the|a)_(?:same_job|railroad|farm)) to towards? out off through my_way well fine capital
    with_(?:a_|my_)?(?:credit|debt|creditors|lenders?|counsell?or|lawyer|attorney|realtor|financial|therapist)
""")
# Verbs of work, whatever follows them: "employed by a credit card company".
WORKS = re.compile(
    any_of(r"""
        (?:self.?)?(?:employed|employeed|emplyed|imployed|empolyed|employd) salaried freelancing teaching
        i_teach driv(?:ing|es)_(?:an?_\w+_|trucks?_)?for(?=_(?:the_same|an?_\w+_company)) taught farming
        posted practi[cs]ing(?=$|_(?:law|medicine|dentistry|as|in|at))
        (?:been|an|confirmed|permanent|regular)_employee on_the_(?:payroll|rolls|force)
        serv(?:ing|ed)_(?:in|as|with) in_service
    """)
    + rf"|\b(?:work(?:ed|ing|s)|wroked|workin|(?:i|currently|been|have) work)\b(?! {_NOT_FOR_PAY})"
)

# A noun of work is easily a bystander ("back trouble from my job"), so its whole clause must fit a form.
_OPENING = (
    r"(?:^|: ?|\b(?=ha(?:ve|s|ving) (?:been|held|run|owned)\b)"
    r"|\b(?=(?:good|great|stable|steady|secure|same|current) (?:job|employer|employment)\b))"
    r"(?:(?:i|ive|im|we|weve|he|she|hes|shes|(?:the )?(?:applicant|borrower|customer|client)|have|has|am|is"
    r"|having"
    r"|been|both|also|now|currently|\w{4,12}ly) ){0,6}"
)
_HELD = [
    rf"(?:(?:had|held|hold|having|maintained|kept|doing|(?:time |stayed |remained )?(?:with|at|in|on)) )?"
    rf"{_THE}?{_adjectives(4)}{JOB}",
    rf"(?:(?:well|very|highly) )?(?:respected|established|valued|happy|successful|secure|stable) "
    rf"(?:at|in|with) {_THE}{_adjectives(2)}(?:{JOB}|{ORGANISATION})",
    rf"(?:my |his |her )?(?:{_SAME} )?(?:pension|salary) (?:received|drawn)",
    rf"{SERVICE}(?: {SERVICE})?",
    rf"(?:make|earn) {_words(4)}(?:at|in|from) {_THE}{_adjectives(2)}{JOB}",
    rf"(?:an? )?partner (?:in|at) {_THE}{_adjectives(3)}(?:{BUSINESS}|{ORGANISATION})",
    rf"(?:(?:had|with|maintained) )?{_THE}?{_adjectives(1)}(?:{STEADY}|{_SAME}) {_adjectives(2)}{INCOME}",
    rf"{_words(2)}(?:{INCOME}|{BUSINESS}) {_words(8)}(?:{STEADY}|profitable|credited(?: regularly)?)",
    rf"(?:receiv\w+|drawing|draws|drawn|collect\w+|getting|earning|on) {_THE}?{_adjectives(3)}{INCOME}",
    rf"(?<=has )an? {_adjectives(3)}business",
    rf"(?:own(?:s|ed|ing)?(?: and \w+)?|run|runs|running|operat\w+|manag\w+|{_THE}?(?:owner|proprietor) of) "
    rf"{_THE}?{_adjectives(4)}(?:{BUSINESS}|{ORGANISATION}|unit)",
    rf"(?:(?:engaged )?in {_THE}?|had (?:my|our) |{_THE}?{_SAME} ){_adjectives(2)}{BUSINESS}",
    rf"(?:(?:time|service|stayed|remained) )?(?:with|at|in|for|w/) {_THE}?{_adjectives(4)}"
    rf"(?:{ORGANISATION}|{SERVICE}|{LARGE_EMPLOYER})",
    rf"{_THE}?{_SAME} {_adjectives(2)}{ORGANISATION}",
    rf"(?:as )?(?:an? |the )?(?!same ){_adjectives(4)}(?P<occupation>{OCCUPATION}|active duty|pensioner)",
]
_CLOSING = (
    rf"(?=(?:[ :]+(?:{_FILLER}|history|stability|security|length|duration|status)){{0,8}}"
    r"(?:[ :]*$|:| (?:at|with|as|in|for|of|on|by|from|near|doing|x)\b))"
)
_HOLDS = re.compile(rf"{_OPENING}(?P<held>{'|'.join(_HELD)}){_CLOSING}")
_NEW_SUBJECT = finder("has is was are were")  # "the firm I work for has been family owned"
_A_THING_WORKS = re.compile(
    r"\b(?:it|(?:my|our|the|this) (?!applicant|borrower|customer|client)\w+(?: \w+)?) has (?:been )?work"
)
_POSSESSES = re.compile(r"\bhad\b|\bhave (?!been)")
ENDS_ON_JOB = re.compile(rf"(?:\b(?:my|his|her)|{STEADY}) {_adjectives(2)}(?:job|employer)\Z")
# How long an enterprise has existed, which is a tenure only for its owner.
TRADING = finder("""
    in_(?:business|operation|existence) operating operational open established profitable around
    running(?=_for|_since|_?$) trading
""")
_ENTERPRISE = re.compile(rf"{BUSINESS}|{ORGANISATION}")
# What may follow the duration: "5 years with the same employer".
FOLLOWS = re.compile(
    r" ?(?:now |strong |anniversary |invested |in (?=with|at))?(?:"
    + "|".join(
        [
            rf"(?:at|with|in|on|for|w/|into) {_THE}?{_adjectives(3)}{_PLACE}",
            rf"(?:of )?(?:(?:{STEADY}|{_SAME}|full.time|uninterrupted|federal|military|govt|government) )"
            rf"{{0,2}}(?:{JOB}(?<!position)(?<!role)(?<!post)(?<!job)|service|seniority|employed|employee"
            r"|self.?employ\w+|working (?:at|for|as|with|in)|active duty)\b",
            rf"(?:of )?(?:{STEADY}|{_SAME}) {_words(1)}(?:{INCOME}|{JOB}|{ORGANISATION})",
            rf"as an? {_adjectives(3)}{OCCUPATION}",
            rf"veteran (?:of|with|at) {_words(4)}(?:{SERVICE}|{ORGANISATION})",
        ]
    )
    + ")"
)
STARTED = re.compile(
    rf"\b(?:(?:started|began|got|took|landed|accepted) (?:my|this|his|her) {_adjectives(2)}{JOB}"
    rf"|(?:started|began) (?:with|at) {_THE}{_adjectives(2)}(?:{JOB}|{ORGANISATION})"
    rf"|(?:started|began) working|joined {_words(4)}(?:{JOB}|{ORGANISATION}|{OCCUPATION})|(?:was|got) hired"
    rf"|(?:started|opened|founded|established|set up) (?:my|his|her|our|own) {_adjectives(3)}"
    rf"(?:{BUSINESS}|{ORGANISATION}))"
)
EARNINGS = re.compile(rf"{_words(2)}(?:{INCOME}|{BUSINESS})")
BEEN_SOMEWHERE = re.compile(rf"\bbeen (?:with|at) {_words(4)}[\w&-]+ ?\Z")
MENTIONS_WORK = re.compile(rf"{JOB}|{OCCUPATION}|{WORKS.pattern}")
# Borrowers copy the questions of the application form into their answer.
_FORM_PROMPT = re.compile(r"\bhow (?:stable|secure) (?:is (?:your|my) job|(?:your|my) job is)")
_ONLY_FILLER = re.compile(_FILLER)
_HARMLESS = finder(
    "school_(?:district|system) from_home (?:good|well|high|great|better|decent).paying home_depot "
    "(?:insurance|mortgage|car|property|credit)_(?:business|industry|field)"
)


def says_nothing_new(clause: str) -> bool:
    return not re.search("[a-z]", _ONLY_FILLER.sub("", clause))


def is_about_something_else(words: str) -> bool:
    words = _HARMLESS.sub("", words)
    return bool(OTHER_THING.search(words) or OTHER_ACTION.search(words))


def names_work(clause: str) -> bool:
    if _A_THING_WORKS.search(clause):
        return False
    if verb := WORKS.search(clause):
        return not (OTHER_ACTION.search(clause, verb.end()) or _NEW_SUBJECT.search(clause, verb.end()))
    if OTHER_ACTION.search(_HARMLESS.sub("", clause)):
        return False
    if noun := _HOLDS.search(clause):
        if noun["occupation"]:  # to be a loan officer, not to have a mechanic
            return not _POSSESSES.search(clause, noun.start(), noun.end())
        # In "a job at a bank" the bank is the employer; in "a job with no debt" the debt is what is dated.
        rest = re.split(r"\b(?:at|as|(?:with|in) (?:an?|the))\b", clause[noun.end() :])[0]
        return not is_about_something_else(noun["held"] + rest)
    if _FORM_PROMPT.search(clause):
        return True
    return bool(TRADING.search(clause) and _ENTERPRISE.search(clause)) and not is_about_something_else(clause)
