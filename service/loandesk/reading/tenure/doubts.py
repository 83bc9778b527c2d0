"""Finds what the rest of the notes report that the rules don't understand and that could bear on the job.

The ways to say that a job ended can't be listed. So grammar shows that something happened, and the lists
mostly say what is harmless: a word that those lack costs a tenure, and invents none.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from loandesk.reading.protected_traits import mentions_protected_trait
from loandesk.reading.sentences import NOTES, Span, split_sentences
from loandesk.reading.tenure.people import is_about_someone_else
from loandesk.reading.tenure.phrases import STEADY, names_work, says_nothing_new
from loandesk.reading.tenure.text import PlainText, surroundings
from loandesk.reading.tenure.words import BUSINESS, INCOME, JOB, ORGANISATION, OTHER_THING
from loandesk.reading.wordlists import any_of, finder

# No honest note has more, and the bound keeps the work on a hostile one small.
_MOST_REPORTS = 50
_LONGEST_CLAUSE = 300
_UNDERSTOOD = "\0"  # stands in for words that need no more reading, so that positions hold

_CONTRAST = finder("but however though although until till unfortunately sadly except")
_CLAUSE_START = re.compile(
    rf",(?![0-9])|[()]| - |--|{_CONTRAST.pattern}|"
    + any_of("and so because since after when during following then which due_to for_being")
    + r"|(?<!that )(?<!if )(?=\b(?:i(?! work (?:for|at))|ive|im|we|weve|they|if|while)\b)"
)
_NEAR_TODAY = finder(r"""
    yesterday today tomorrow recently lately soon shortly just(?=_\w+ed) no_longer any_?more as_of effective
    (?:last|next|this|final)_(?:\w+_)?(?:day|week|month|year|quarter|spring|summer|autumn|fall|winter)
    (?:days?|weeks?|wks?|fortnight|months?)_(?:ago|back) in_\w+_(?:days|weeks?) end_of
    (?:mon|tues|wednes|thurs|fri|satur|sun)day jan(?:uary)? feb(?:ruary)? march apr(?=_[0-9]{4}) april
    (?:in|since|of|from|last|next|[0-9]\w*)_may june? july? aug(?:ust)? sept?(?:ember)? oct(?:ober)?
    nov(?:ember)? dec(?:ember)? the_[0-9]+(?:st|nd|rd|th) [0-9]{1,2}/[0-9]{2}
""")
_IRREGULAR = any_of("""
    lost (?<!months_)(?<!years_)left let laid put cut shut quit sold told took taken gave given got went gone
    came sent shown threw thrown struck stood made ran fell broke blew withdrawn paid kept
""")
_PARTICIPLE = rf"(?:\b\w+[a-df-z]ed\b|{_IRREGULAR})"
_AUXILIARY = any_of(r"""
    am is are was were be been being get gets got getting have has had will wont not wasnt just now also \w+ly
    about_to going_to
""")
_PREPOSITION = any_of("from by for off on in at as with without along out last")
_EVENT = re.compile(
    rf"{_PARTICIPLE}|(?:^|\bim |{_AUXILIARY} )\w{{2,}}(?<!th)ing\b|\b(?:will|wont) (?!be\b\W\W)\w+"
)
_DONE_TO_THE_APPLICANT = re.compile(
    rf"^(?:(?:i|we|he|she|(?:the )?(?:applicant|borrower)) )?(?:{_AUXILIARY} )*"
    rf"(?:im|was|wasnt|were|am|is|been|be|being|get|got|getting) (?:{_AUXILIARY} )*{_PARTICIPLE}"
    rf"|^{_PARTICIPLE}(?= {_PREPOSITION}|$)|{_PARTICIPLE} (?:me|us)\b"
)
_EMPLOYER = finder("they theyre theyve boss my_manager management owner hr team")
_WORK = re.compile(
    rf"{JOB}|{BUSINESS}|{ORGANISATION}|{INCOME}|{_EMPLOYER.pattern}|"
    + any_of(r"work(?:ing)? \w*employed earning payroll contract notice services duty duties")
)
# States that no grammar gives away, and endings so plain that they count even beside a protected trait.
_WITHOUT_WORK = finder(r"""
    unemployed jobless out_of_(?:work|a_job|business) between_jobs no_(?:current_)?(?:job|income)(?!_\w)
    new_(?:job|employer)(?!_title) (?:just|recently|now|since|have|has)_retired
    retired_(?:last|in|this) retiring_(?:next|this|soon) la(?:id|yed).?off fired made_redundant
    resign(?:ed|ing) (?:lost|losing|quit|quitting|left|leaving)_(?:\w+_){0,3}job
    (?:job|contract|income|pension|business|company)_(?:\w+_){0,2}(?:ended|stopped|ends|closed)
""")
_NEGATED = finder("not no wont cant cannot isnt arent wasnt didnt doesnt dont hasnt havent without")
_ONLY_FEARED = finder(r"""
    never if in_case in_the_event unlikely survived no_(?:intention|plans?|chance|risk|danger|breaks?|gaps?)
    (?:not|dont|havent)_(?:plan\w*|intend|missed|in_any_danger|going_(?:anywhere|away)|affected|(?:been_)?laid)
""")
_LONG_AGO = finder(r"""
    (?:before|prior_to)_th(?:at|is) previous\w* years_ago was_(?:unemployed|jobless|out_of_work|between_jobs)
""")
_IN_A_YEAR = finder("in_(?:19|20)[0-9]{2}")

# Harmless whenever it happens.
_GOOD_NEWS = finder(r"""
    (?:(?:got|given|gave_me|received)_(?:\w+_){0,3})?(?:promot\w+|raises?|pay_rise|hike|increment|bonus|title)
    graduat\w+ tenured re.?enlisted renewed verified credited attached enclosed approved
""")
_AS_USUAL = finder(r"""
    (?:self.?)?employed salaried (?:hard)?work(?:ed|ing)(?!_(?:my|out)) hir(?:ed|ing) joined started based
    located owned operated established respected experienced skilled qualified licensed dedicated committed
    interested tired continue stay(?:ing)? remain grow(?:ing)? expanding increas\w+ doing_well receiv\w+
    provided submitted confirmed referred needed requested maintained looking_to hoping asking trying
    pa(?:id|ying)(?!_off$) sav(?:ed|ing) liv(?:ed|ing) rent(?:ed|ing) charged i_work_(?:for|at) topped_out
    (?:taken|took|got)_a_second_job kept asked_for
""")
_GOING_WELL = finder(rf"""
    {STEADY} good great excellent strong well love enjoy security stability profitable proof
""")
_AMOUNT = finder("[0-9,]{3,} [0-9]+k")
_MONEY = finder(r"""
    loans? debts? cards? credit payments? repayments? bills? rates? apr interest fees? funds? consolidat\w+
    refinanc\w+ mortgage expenses? budget
""")
_EVERYDAY = finder(r"""
    homes? house apartment flat rent lease car vehicle truck van bike insurance savings score statements?
    itrs? buy(?:ing)? bought purchas\w+ repairs? improvements? renovat\w+ roof kitchen bathroom boiler furnace
    emis? holiday vacation trip surgery operation medical dental tuition documents? tax(?:es)? deposit thanks?
    help(?:ed|ing)? pa(?:y|ying|id)_(?:\w+_)?(?:off|back|down|on_time) defaulted late behind annual_leave
""")
# These often tell of a protected trait, in words that `mentions_protected_trait` doesn't know.
_LIFE_EVENT = finder(r"""
    (?:am|im|is|are|were)_expecting adopt(?:ed|ing|ion) born birthday (?:turn\w*|will_be)_[0-9]{2} wedding
    engaged remarried separated(?!_from) bapti[sz]\w+ hajj pilgrimage citizen\w* diagnos\w+ injur\w+ pip
""")
# Goes on from a sentence about a birth or a leave.
_DUE_OR_BACK = finder(r"due(?!_to) delivery (?:return\w*|back)_(?:to|at|in|on|next)")
_ENGLISH = finder(r"""
    the i ive im my we our you your he she his her it its they this that is are am be been have has had will
    and but or of to for with at on by from not all very never per \w{3,}(?:ed|ing|ly|ness|ship|ful)
""")


class Doubt(NamedTuple):
    position: int
    is_history: bool
    is_recent: bool


def find_doubts(plain: PlainText, understood: list[Span]) -> list[Doubt] | None:
    """Passes over the words that state a tenure. None if the notes can't be judged at all."""
    text = plain.text
    for start, end in understood:
        text = text[:start] + _UNDERSTOOD * (end - start) + text[end:]
    doubts, reports, has_trait = [], 0, False
    for start, sentence in _sentences(text):
        if _is_foreign(sentence, plain.original(start, start + len(sentence))):
            return None
        has_trait = _is_personal(sentence) or bool(has_trait and _DUE_OR_BACK.search(sentence))
        for offset, clause, is_contrast in _clauses(sentence):
            report = _report(clause, is_contrast, has_trait)
            if not report:
                continue
            if (reports := reports + 1) > _MOST_REPORTS:
                return None
            position = start + offset + report.start()
            if not (_ONLY_FEARED.search(clause) or _befell_someone_else(plain.text, position, clause)):
                is_earlier = position < understood[0].start
                is_dated = _LONG_AGO.search(clause) or (is_earlier and _IN_A_YEAR.search(clause))
                is_recent = bool(_NEAR_TODAY.search(clause))
                doubts.append(Doubt(position, bool(is_dated) and not is_recent, is_recent))
    return doubts


def _sentences(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    for sentence in split_sentences(text, NOTES):
        if sentence.strip():
            yield start, sentence
        start += len(sentence) + 1


def _clauses(sentence: str) -> Iterator[tuple[int, str, bool]]:
    """Each clause, where it starts, and whether a word such as "but" leads into it."""
    start, is_contrast = 0, False
    for cut in _CLAUSE_START.finditer(sentence + ","):
        words = sentence[start : cut.start()]
        if clause := words.strip():
            yield start + words.index(clause), clause[:_LONGEST_CLAUSE], is_contrast
        start, is_contrast = cut.end(), (is_contrast and not clause) or bool(_CONTRAST.match(cut[0]))


def _report(clause: str, is_contrast: bool, near_a_trait: bool) -> re.Match[str] | None:
    """The words that report something which isn't known to be harmless."""
    if state := _WITHOUT_WORK.search(clause):
        return state
    if near_a_trait and _is_personal(clause):
        return None
    is_negated = _NEGATED.search(clause)
    unknown = clause if is_negated else _blanked(_AS_USUAL, _blanked(_GOOD_NEWS, clause))
    done = _DONE_TO_THE_APPLICANT.search(unknown)
    if done and not _MONEY.search(clause, 0, done.start()):
        return done
    work = _WORK.search(clause)
    # The subject named first is the clause's own: a "credit card company" is no employer.
    first = work.start() if work and not work[0].startswith("they") else len(clause)
    if near_a_trait or _MONEY.search(clause, 0, first) or _EVERYDAY.search(clause, 0, first):
        return None
    if event := _EVENT.search(unknown):
        return event
    if _GOOD_NEWS.search(clause) and not is_negated:
        return None
    if date := _NEAR_TODAY.search(clause):
        return date
    if not is_negated and _is_as_usual(clause):
        return None
    return work or (re.match(".", clause) if is_contrast else None)


def _is_personal(words: str) -> bool:
    return bool(_LIFE_EVENT.search(words)) or mentions_protected_trait(words)


def _is_as_usual(clause: str) -> bool:
    known = (_AS_USUAL, _GOING_WELL, _MONEY, _AMOUNT)
    return (
        _UNDERSTOOD in clause
        or any(words.search(clause) for words in known)
        or names_work(clause)
        or says_nothing_new(clause)
    )


def _blanked(words: re.Pattern[str], clause: str) -> str:
    return words.sub(lambda found: _UNDERSTOOD * len(found[0]), clause)


def _befell_someone_else(text: str, position: int, clause: str) -> bool:
    if _EMPLOYER.search(clause) or re.search(r"\b(?:me|us)\b", clause):
        return False
    around = surroundings(text, position, position)
    # Only a pronoun carries a person over from an earlier sentence.
    return is_about_someone_else(
        around if re.search(r"\bs?hes?\b", around.before) else around._replace(earlier="")
    )


def _is_foreign(sentence: str, as_written: str) -> bool:
    """In another script, or several words with no sign of English. A name, being in capitals, is neither."""
    if sum(letter.isalpha() and letter > "\u036f" for letter in sentence) > 4:
        return True
    words = [word for word in re.findall(r"[^\W\d_]{2,}", as_written)[1:] if word.islower()]
    known = (_ENGLISH, _WORK, _MONEY, _EVERYDAY, _GOING_WELL, _GOOD_NEWS, _NEAR_TODAY, OTHER_THING)
    return (
        len(words) > 2
        and _UNDERSTOOD not in sentence
        and not any(pattern.search(sentence) for pattern in known)
        and not _is_personal(sentence)
    )
