"""Reads the fields whose answer is one of a few kinds: loan type, employment type and property type."""

import re
from collections.abc import Iterator, Mapping

from loandesk.reading.intake_chat import cues
from loandesk.reading.intake_chat.answers import Answers
from loandesk.reading.intake_chat.text import NEGATION, Message
from loandesk.reading.sentences import Span
from loandesk.reading.wordlists import finder

_PROPERTIES = r"""
    flat(?!_(?:rate|out|fee)) apartment condo(?:minium)? town.?(?:house|home) row.?house villa bungalow duplex
    triplex co-op penthouse builder_floor farm.?house plot (?:single|multi|two).family(?:_(?:home|house))?
    (?:independent|individual|detached|semi.detached|terraced)_(?:house|home) (?:mobile|manufactured)_home
"""
_ANY_PROPERTY = "|".join(_PROPERTIES.split())
_BUYING = r"(?:(?:buy|build)(?:ing)?|(?:purchas|(?:re)?financ)(?:e|ing)|for)_(?:[\w$₹,.-]+_){0,4}?"
_LOAN = r"_?(?:loans?|finance|financing)"
_LOAN_TYPES = {
    "home equity": "home_equity heloc",
    "property": "loan_against_property",
    "home improvement": rf"home_(?:improvement|renovation){_LOAN}",
    "home": rf"(?:home|house|housing){_LOAN} mortgage",
    "auto": rf"(?:auto|car|vehicle|bike|motorcycle|truck|two.wheeler){_LOAN}",
    "personal": rf"(?:personal|unsecured|consolidation){_LOAN}",
    "education": rf"(?:education(?:al)?|student|study){_LOAN}",
    "business": rf"business{_LOAN}",
    "gold": rf"gold{_LOAN}",
}
# What the money is for decides the type only when no type is named.
_PURPOSES = {
    "home": rf"{_BUYING}(?:house|home|property|[0-9]_?bhk|{_ANY_PROPERTY})(?!_(?:repair|renov|improv))"
    " home.?buyers?",
    "auto": rf"{_BUYING}{cues.VEHICLE.pattern}(?!_repair)",
}
_LOAN_WORDS = {
    "home": "home house housing flat apartment",
    "auto": rf"auto two.wheeler {cues.VEHICLE.pattern}",
    "personal": "personal consolidation",
    "education": "education student",
    "business": "business",
    "gold": "gold",
}
_EMPLOYMENT = {
    "self-employed": r"""
        self.?employed freelanc(?:e|er|ing) own_(?:business|company|shop|practice|firm)
        business_?(?:owner|man|woman)
        (?:run|own)(?:ning)?_(?:an?|my)_(?:\w+_){0,2}(?:business|company|shop|store|practice|firm|bakery|cafe)
        proprietor entrepreneur work_for_myself independent_contractor
    """,
    "contract": r"on_(?:a_)?contract contractor contractual contract_(?:worker|employee|basis|job|role)",
    "part-time": r"part.?time",
    "retired": r"retired retiree pensioner",
    "unemployed": r"""
        unemployed jobless between_jobs out_of_work not_(?:working|employed)(?!_(?:at|for|with|there))
    """,
    "student": r"(?:am|i'?m)_(?:a_)?(?:\w+_)?student(?!_loan)",
    "salaried": r"""
        salaried (?:am|i'?m)_employed(?!_(?:part|on|as|by|at|with)) full.?time w-?2
        (?:permanent|government|govt|regular)_(?:employee|job|servant)
    """,
}
_EMPLOYMENT_WORDS = {
    "self-employed": "self business 1099",
    "contract": "contract",
    "student": "student(?!_loan)",
    "salaried": "salary payroll employed employee permanent (?<!my_)job service",
}


def _compiled(table: Mapping[str, str]) -> dict[str, re.Pattern[str]]:
    return {value: finder(words) for value, words in table.items()}


# Each field's tables, surest first. The last is of words that are an answer only to the question itself.
_TABLES = {
    "loan_type": [_compiled(table) for table in (_LOAN_TYPES, _PURPOSES, _LOAN_WORDS)],
    "employment_type": [_compiled(table) for table in (_EMPLOYMENT, _EMPLOYMENT_WORDS)],
    "property_type": [
        _compiled({"": _PROPERTIES}),
        _compiled(
            {
                "apartment": "[0-9]_?bhk apt",
                "single-family": "sfh sfr",
                "": "house(?!_loan) land detached ranch cottage cabin studio loft commercial office shop "
                "residential new_(?:construction|build)",
            }
        ),
    ],
}
CHOICES = tuple(_TABLES)
# An unknown type is stored as given, and goes to an underwriter.
_OTHER_LOAN = re.compile(
    r"(?:an? )?(?!(?:a|the|my|no|any|new|small|big|quick|what|which|need|want|some|just|approved) )"
    r"([a-z]{2,20}) loan\.?"
)
_PRESENT_HOME = finder("live living rent renting stay staying sell selling sold against")
_LABELS = {
    field: re.compile(rf"\b(?:{label})(?: is| should be| to| ?[:=-])? ?(?:an? )?")
    for field, label in (
        ("loan_type", "loan type|type of loan"),
        ("employment_type", "employment(?: type| status)?"),
        (
            "property_type",
            "property(?: type)?|type of property|it(?:'?s| is)(?= an? (?:house|flat|apartment))",
        ),
    )
}
_PAYING_OFF = finder(r"pay(?:ing)?_off consolidate clear close")
_BY_THE_MONTH = re.compile(r"month(?:ly)?\b(?! (?:\w+ )?loan)")
_INSTEAD = re.compile("rather|instead")
_LONGEST_REPLY = 8  # words


def read_choice(field: str, text: Message, answers: Answers, within: Span | None = None) -> list[str]:
    """The different kinds that the message names, in order. `within` is where a model pointed."""
    tables = _TABLES[field]
    if label := _LABELS[field].search(text.lower):
        for span, value in (mention for table in tables for mention in _mentions(table, text)):
            if span.start == label.end():
                return [value]
    is_topic = answers.asked == field or (text.corrects and field in answers.latest)
    is_reply = is_topic and text.word_count <= _LONGEST_REPLY
    for table in tables if within or is_reply else tables[:-1]:
        kinds: list[str] = []
        for span, value in sorted(_mentions(table, text)):
            is_new = value not in kinds and (not within or span.overlaps(within))
            if is_new and _counts(field, text, span, answers):
                kinds.append(value)
        if kinds:
            return _distinct(field, text, kinds)
    other = _OTHER_LOAN.fullmatch(text.lower) if field == answers.asked == "loan_type" else None
    return [other[1]] if other else []


def _mentions(table: Mapping[str, re.Pattern[str]], text: Message) -> Iterator[tuple[Span, str]]:
    for value, pattern in table.items():
        for found in pattern.finditer(text.lower):
            yield Span(*found.span()), value or found[0]


def _distinct(field: str, text: Message, kinds: list[str]) -> list[str]:
    if field == "property_type" and not text.corrects:
        return kinds[:1]  # "a flat, a duplex apartment"
    if len(kinds) > 1 and "salaried" not in text.lower:
        return [kind for kind in kinds if kind != "salaried"]  # "a full-time freelancer"
    return kinds


def _counts(field: str, text: Message, span: Span, answers: Answers) -> bool:
    lead_in, clause = text.lead_in(span, 120), text.clause(span)
    if NEGATION.search(lead_in) or text.is_not_theirs(span):
        return False
    if field == "property_type":
        return not _PRESENT_HOME.search(lead_in)
    if field == "employment_type":
        return not re.search(r"\bwas\b", lead_in)
    if cues.WANTING.search(lead_in) and not _PAYING_OFF.search(lead_in):
        return True
    # Most other talk of loans is about those that the person already has.
    if text.has(cues.HELD_LOAN, clause) or text.has(_BY_THE_MONTH, clause) or _PAYING_OFF.search(lead_in):
        return False
    is_corrected = text.corrects and (answers.asked != "monthly_debt" or text.has(_INSTEAD, clause))
    return bool(is_corrected or field not in answers.values or answers.asked == field)
