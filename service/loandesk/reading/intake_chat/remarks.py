"""What a message says without giving a value: "I don't know", "no debts", "my income is wrong"."""

import re

from loandesk.reading.intake_chat.answers import Answers
from loandesk.reading.intake_chat.text import Message
from loandesk.reading.sentences import Span
from loandesk.reading.wordlists import finder

_TOPICS = {
    "name": finder("(?:my|the)_name"),
    "loan_type": finder("loan_type (?:type|kind)_of_loan"),
    "requested_amount": finder("amount borrow"),
    "term_months": finder("term tenure duration"),
    "annual_income": finder("income(?<!of_income) salary earn"),
    "monthly_debt": finder("debts? emis?"),
    "employment_type": finder("employment_(?:type|status)"),
    "employer": finder("employer company"),
    "stable_income_years": finder("years_of_income experience"),
    "credit_score": finder("score cibil fico credit(?!_card)"),
    "property_value": finder("value price worth"),
    "property_type": finder("property_type (?:type|kind)_of_(?:property|home|house)"),
}
_UNSURE = finder(r"""
    (?:don'?t|do_not|dont)_(?:really_)?(?:know|remember|recall) (?:not|un)_?(?:really_|too_|quite_)?sure
    no_(?:idea|clue) idk dunno unknown not_known skip(?:_it|_this)? ^pass$ (?:rather|prefer)_not
    (?:don'?t|do_not)_want_to_(?:say|share|answer|tell) (?:can'?t|cannot)_(?:say|remember|recall)
    (?:never|haven'?t|have_not|not)_(?:checked|decided|chosen|picked|found) undecided n/a not_applicable
    pata_nahi
""")
_ABOUT_SOMETHING_ELSE = finder("if whether what_you why how_this")
_NO_SCORE = finder(
    r"(?:no|(?:don'?t|do_not)_have(?:_a|_any)?)_(?:credit_(?:score|history)|cibil|score) new_to_credit"
)
_NONE = re.compile(
    r"(?:(?:no|nope|none|nil|nothing|zero|zilch|nada|not any(?:thing)?"
    r"|i (?:don'?t|do not)(?: have (?:any|one)| pay any(?:thing)?)?"
    r"|i have none|at all|right now|currently|at the moment|thankfully|really)\b[ ,.!]*)+"
)
_ANY = (
    r"(?:no|zero|nil|without|(?:don'?t|do_not)_(?:have|pay)(?:_any)?|haven'?t_got_any)_"
    r"(?:(?:other|existing|current|monthly|outstanding|running|ongoing)_){0,2}"
)
_WITHOUT = {
    "monthly_debt": finder(
        rf"{_ANY}(?:debts?|emis?|loans|liabilities|obligations|(?:loan_)?payments|(?<=ing_)loan)"
        r" debt.free (?:debts?|emis?)(?:_is|_are|_?[:=-])?_?(?:none|nil|nothing)"
        r" (?:don'?t|do_not)_owe_any(?:thing|one)"
    ),
    "annual_income": finder(rf"{_ANY}income(?!_(?:tax|proof|from))"),
}
_CHANGE = finder("change correct fix update edit wrong incorrect mistake")


def fields_unknown(text: Message, answers: Answers) -> list[str]:
    unknown = ["credit_score"] if _NO_SCORE.search(text.lower) else []
    for clause in (text[span].strip() for span in text.clauses):
        if _UNSURE.search(clause) and not _ABOUT_SOMETHING_ELSE.search(clause):
            named = _named(clause)
            unknown += named or (
                [answers.asked] if answers.asked and answers.asked not in answers.values else []
            )
    if answers.asked in ("employer", "credit_score") and _NONE.fullmatch(text.lower):
        unknown.append(answers.asked)
    return list(dict.fromkeys(unknown))


def fields_without(text: Message, answers: Answers) -> list[str]:
    """Those whose value is zero."""
    if answers.asked in _WITHOUT and _NONE.fullmatch(text.lower.rpartition(" so ")[2]):
        return [answers.asked]
    return [
        name
        for name, pattern in _WITHOUT.items()
        if (found := pattern.search(text.lower))
        and not text.is_not_theirs(Span(*found.span()))
        # "No other debts" keeps those already given.
        and not ("other" in found[0] and name in answers.values)
        and not re.match(r",? (?:except|apart|besides|other than|but)\b", text.lower[found.end() :])
    ]


def fields_to_change(text: Message) -> list[str]:
    return _named(text.lower) if _CHANGE.search(text.lower) else []


def _named(words: str) -> list[str]:
    return [name for name, topic in _TOPICS.items() if topic.search(words)]
