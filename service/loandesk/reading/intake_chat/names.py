"""Reads the person's name and their employer's, exactly as typed."""

import re
import unicodedata

from loandesk.reading.chat_rules import chat_violation
from loandesk.reading.intake_chat.answers import Answers
from loandesk.reading.intake_chat.text import CORRECTION, NEGATION, SOMEONE_ELSE, Message
from loandesk.reading.sentences import Span
from loandesk.reading.tenure.words import OCCUPATION
from loandesk.reading.wordlists import any_of, finder

NAMES = ("name", "employer")
_MOST_WORDS = {"name": 6, "employer": 8}
_LONGEST = 100
# Words that end a name of either kind.
_GRAMMAR = r"""
    i i'?m i'?ve i'?d im my me we our you your it it'?s its is am are was be been have has had do does did
    don'?t not no for as since from with at in on to by about around over under but so or if that that'?s this
    there here where what what'?s which who why how when can could would should need want earn earns earning
    make making work working looking applying please thanks thank now currently actually sorry just also still
    full.?time part.?time salaried salary income last past almost nearly years? yrs? months? lakhs? lpa ctc
    cibil score hi hello hey ok okay yes yeah yep nope sure none nothing skip help idk dunno unknown n/?a
    myself again too approved qualify eligible loans? mortgage emis? live living aged? located
"""
# And words that show "I'm ..." or a short reply to be no person's name.
_EVERYDAY = r"""
    a an the and of good morning afternoon evening namaste fine great cool ready interested new sir madam
    start begin go let'?s continue test testing hmm+ um+ lol home house car auto personal business education
    student flat apartment condo villa property self.?employed self employed unemployed retired married single
    divorced widowed pregnant male female indian american muslim hindu christian sikh jewish black asian
    hispanic disabled buying planning trying hoping thinking going seeking very really done back human bot ai
    robot money credit debts? free tell give stop cancel quit submit apply first time maybe later wait name
    ignore well right correct urgent probably perhaps anyone anybody someone everything something anything
    question questions info information rate rates details options documents process get got know like see
    show explain hold nice alright awesome yo sup bye goodbye confused happy glad worried curious freelancer
    contract
"""
_STOPS = {
    "name": re.compile(f"{any_of(_GRAMMAR + _EVERYDAY)}|{OCCUPATION}"),
    "employer": finder(_GRAMMAR + "self.?employed retired unemployed back stop cancel submit wait continue"),
}
_IS = r" is| should be| to| ?[:=-]"
_AT_WORK = any_of("been i'?m i_am years? yrs? months time work(?:ing)? job salaried employed contract")
# Openings that announce a name, and openings that may: after those it has to be capitalised.
_SURE = {
    "name": re.compile(
        rf"(?:\bmy (?:full |real )?|(?<![\w'] )\b(?:full |the )?)name(?:'s|{_IS}) ?|\bmyself "
    ),
    "employer": re.compile(
        r"\b(?:work|working|(?<=ve )worked|employed|employee|job|salaried)"
        r"(?: (?:full|part).?time)?(?: is)? (?:at|for|by) "
        rf"|\b(?:employer|company|business|firm|shop)(?:'s)?(?: name)?(?:(?: is)? (?:called|named)|{_IS}) ?"
        rf"|{OCCUPATION} at |\bemployee of "
    ),
}
_LIKELY = {
    "name": re.compile(
        r"\b(?:i am|i'?m|this is|call me|name) |^(?:(?:hi|hello|hey)(?: there)?[,!.]? )?"
        r"(?=[^,.]{2,40} here\b)"
    ),
    "employer": re.compile(
        rf"(?:{OCCUPATION}|{_AT_WORK}) (?:at|with|in|for) |\b(?:employer|joined) "
        r"|(?:^|(?<=[,.] ))(?=[^,.]{2,60} is my employer)"
    ),
}
_REPLY_OPENING = re.compile(
    r"(?:(?:hi|hello|hey|sure|yes|ok|okay|oh|no|sorry|actually|oops)\b[,!. ]*)*"
    r"(?:(?:it'?s|it is|i'?m|i am|this is|that'?s|that is|i meant?)(?: called| spelled| spelt)? )?"
    r"(?:(?:with|at|for) )?"
)
_ELSEWHERE = finder("live living loan bank account")
_DATE = finder("january february march april may june july august september october november december")
_WORD = re.compile(r" ?([^\s,;:!?()]+)")
_SHORT_FORM = re.compile(r"(?:\w\.)+|(?:mr|mrs|ms|dr|st|jr|sr|pvt)\.")
_PARTICLES = ("van", "von", "de", "der", "da", "del", "la", "bin", "al")
_JOINING = ("and", "&", "of", "the", "a", "an")  # no name ends on one
_SUM = re.compile(r"[$₹£€]|[0-9.]+(?:k|l|lpa|cr)?$|[0-9]+,")


def read_name(field: str, text: Message, answers: Answers) -> Span | None:
    for opening, needs_capitals in ((_SURE[field], False), (_LIKELY[field], True)):
        if needs_capitals and field in answers.values and not text.corrects:
            break  # a guess never replaces an answer
        for found in reversed(list(opening.finditer(text.lower))[:20]):
            span = name_from(field, text, found.end(), needs_capitals)
            if span is None or NEGATION.search(text.lead_in(Span(*found.span()))) or text.is_not_theirs(span):
                continue
            is_no_workplace = _ELSEWHERE.search(text.lead_in(span)) or _DATE.match(text[span])
            if not (needs_capitals and field == "employer" and is_no_workplace):
                return span
    is_corrected = text.corrects and answers.latest == (field,)
    return _bare(field, text) if answers.asked == field or is_corrected else None


def _bare(field: str, text: Message) -> Span | None:
    """A name given as the answer to the question."""
    if _is_title(field, text):
        return Span(0, len(text.typed.rstrip(".")))
    opening = _REPLY_OPENING.match(text.lower)
    if re.match(r"an? ", text.lower[opening.end() if opening else 0 :]) and field == "employer":
        return _whole_reply(text)
    span = name_from(field, text, opening.end() if opening else 0, needs_capitals=False)
    if span is None or CORRECTION.search(text[span]) or text.lower[span.end :].startswith("?"):
        return None
    ends_clause = not text[Span(span.end, text.clause(span).end)].strip(" .")
    follows = re.match(r" (?:for|since|as|in|here)\b", text.lower[span.end :])
    return span if ends_clause or (follows and (field == "employer" or follows[0] == " here")) else None


def _is_title(field: str, text: Message) -> bool:
    """Capitals make a name of everyday words: "An Nguyen", "Rocket Mortgage"."""
    if not re.fullmatch(r"[A-Z][a-z]+(?: [A-Z][a-z]+){1,3}\.?", text.typed) or chat_violation(text.typed):
        return False
    first, *_, last = text.lower.rstrip(".").split()
    if field == "name":
        return first in ("an", "do", "to", "so", "my") and not _STOPS[field].search(text.lower, len(first))
    return not _STOPS["name"].fullmatch(first) and last in ("mortgage", "loans")


def _whole_reply(text: Message) -> Span | None:
    """Asked outright, "a local bakery" is their answer, and the fraud reviewer may find it vague."""
    found = re.fullmatch(r"(?:it'?s |it is )?(an? [a-z]+(?: [a-z]+){0,3})\.?", text.lower)
    return Span(*found.span(1)) if found and not chat_violation(found[1]) else None


def name_from(
    field: str, text: Message, start: int, needs_capitals: bool, limit: int | None = None
) -> Span | None:
    """The words from `start` that can be part of a name."""
    words: list[Span] = []
    belongs = _belongs_to_person if field == "name" else _belongs_to_employer
    at, limit = start, len(text.lower) if limit is None else limit
    while found := _WORD.match(text.lower, at, limit):
        word = found[1] if _SHORT_FORM.fullmatch(found[1]) else found[1].rstrip(".")
        span, at = Span(found.start(1), found.start(1) + len(word)), found.end()
        if not belongs(text, span, not words, needs_capitals):
            break
        if len(words) >= _MOST_WORDS[field] and word not in _JOINING:
            return None
        words.append(span)
        if word != found[1]:
            break
    while words and text[words[-1]] in _JOINING:
        words.pop()
    if not words:
        return None
    span = Span(words[0].start, words[-1].end)
    # The reply repeats it, so it must be fit for the chat to say.
    is_fit = span.end - span.start <= _LONGEST and not chat_violation(text.typed[span.start : span.end])
    return span if is_fit and re.search(r"[^\W\d_]", text[span]) else None


def _belongs_to_person(text: Message, span: Span, is_first: bool, needs_capitals: bool) -> bool:
    word, is_capital = text[span], text.typed[span.start].isupper()
    is_letters = all(unicodedata.category(c)[0] in "LM" or c in ".'-\u200c\u200d" for c in word)
    if not is_letters or not word.strip(".'-"):
        return False
    if _SHORT_FORM.fullmatch(word):
        return True
    if is_capital and not is_first and not text.is_all_capitals:
        return not _STOPS["employer"].fullmatch(word)  # a surname may be an everyday word: "Anne Baker"
    if _STOPS["name"].fullmatch(word) or SOMEONE_ELSE.fullmatch(word):
        return False
    return is_capital or not needs_capitals or (word in _PARTICLES and not is_first)


def _belongs_to_employer(text: Message, span: Span, is_first: bool, needs_capitals: bool) -> bool:
    word, typed = text[span], text.typed[span.start : span.end]
    next_is_capital = text.typed[span.end + 1 : span.end + 2].isupper()
    if not re.fullmatch(r"[\w&'./+-]+", word) or word == "-" or _SUM.match(word):
        return False
    if word in ("and", "&", "of", "a", "an"):
        return not is_first and (word in ("&", "of") or next_is_capital)
    if _STOPS["employer"].fullmatch(word):
        return not is_first and typed in ("In", "For", "On", "To", "At") and next_is_capital
    return not typed[:2].islower() or not needs_capitals or (word == "the" and is_first)
