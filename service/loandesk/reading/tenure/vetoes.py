"""Reasons why a duration next to words of work is still not the applicant's current tenure."""

import re
from itertools import islice
from typing import NamedTuple

from loandesk.reading.tenure.cues import Cue
from loandesk.reading.tenure.durations import Duration
from loandesk.reading.tenure.people import is_about_someone_else
from loandesk.reading.tenure.phrases import TRADING
from loandesk.reading.tenure.text import Surroundings, surroundings
from loandesk.reading.tenure.words import BUSINESS, ORGANISATION
from loandesk.reading.wordlists import any_of, finder

_NEGATED = finder(r"""
    not(?!.for.profit) never no nor neither without cannot cant dont doesnt didnt havent hasnt hadnt isnt
    wasnt wont lack\w* hardly barely
""")
_UNSTEADY = finder(r"""
    unstable unsteady irregular\w* inconsistent erratic sporadic\w* intermittent\w* on_and_off off_and_on
    odd_jobs various several different between_jobs gaps? unpaid volunteer\w* intern internship hobby out_of
    off_work away_from leave break (?:two|three|2|3)_jobs (?:second|2nd|side|extra)_job overtime
""")
_UNREAL = finder(r"""
    will ill would id could should must shall might if once unless wish plan plans planning intends? hope
    hopes hoping expects? expecting wants? going_to gonna needs? needed requir\w+ minimum asks? guaranteed
    promised offered contracted committed signed funded extended renewed
    to_(?:work|be|have|keep|stay|remain) (?:is|are)_(?:very_)?(?:secure|safe)_for claims? claimed whether
    to_(?:confirm|verify|check) supposedly allegedly
""")
_PAST = finder(r"""
    previous\w* prior former\w* earlier before used_to ex
    (?:last|old|first|past)_(?:job|employer|company|position) was(?!_hired) were had_(?:been|worked) spent
    after until formerly ran retired_from
""")
_SIMPLE_PAST = finder("worked taught served owned had held operated managed")
_PRESENT = finder("have has ive weve hes shes been am im current\\w* present\\w* now still")
_HAD = re.compile(r"\s*(?:(?:i|we|he|she|applicant) )?had ")
_UP_TO_NOW = finder("the_(?:last|past)")
_ONGOING = finder("same the_(?:last|past) since")
_OPENS_IN_THE_PAST = re.compile(
    r"\W*(?:before (?:that|this)|prior to (?:that|this)|previously|earlier|formerly|in the past)\b"
)
_MEASURES_SOMETHING_ELSE = re.compile(
    r"[ -]?(?:"
    + any_of(r"""
        old older since(?!_[12][0-9]{3}) of_age left remaining more(?!_than) away from_now to_go later
        earlier prior before until till (?:a|per|each|every|of_the|out_of_the|in_a)_year
        to_(?:pay|repay|finish|get|save|retire\w*) loans? term note contract lease plan degree program\w*
        warranty bond assignment project probation\w* gap break sabbatical notice salary pay bonus severance
        (?:in|during)_(?:college|school|the_past) (?:of_)?(?:total_|work_|industry_)?(?:experience|exp)
        of_(?!(?:\w+_){0,2}(?:service|employ\w+|income|work|exp\w*|tenure|seniority|active))\w+
    """)
    + ")"
)
# After an article, a duration describes the next noun: "one 6 month exception".
_IS_ADJECTIVE = re.compile(r"\b(?:an?|one|my|this) \Z")
# What comes after these is a matter of its own, and can't undo the tenure.
_MOVES_ON = re.compile(r"(?:,|\band) (?:before|prior to) that\b|\b(?:would|want|hope|plan|need|like)\b")
_UNDONE_AFTER = finder(r"""
    (?:before|until|till)_(?:i|he|she|being|moving|going|the|that|they|it|last|[0-9]+|\w+ing)
    (?:and|but)_then(?!_as) (?:not|never|cannot)_(?:be_|been_)?(?:verified|confirmed|true|met) unverified
    but_(?:the_|his_|her_)?(?:\w+_){1,2}(?:shows?|says?|indicates?|confirms?_only) no_proof
    (?:is_|are_)?required on_and_off off_and_on from_[12][0-9]{3}_(?:to|until) in_the_[0-9]0s
""")
_OWNS = re.compile(
    rf"\b(?:own|owns|owned|owner|run|runs|founded|started|my|our|his|her) (?:[\w-]+ ){{0,3}}{BUSINESS}"
    rf"|\b(?:own|owns|owner of|founded) (?:[\w-]+ ){{0,3}}{ORGANISATION}|self.?employed|proprietor"
)
_PERSON_TRADES = re.compile(
    r"\s*(?:(?:i|ive|we|weve|he|she|applicant|borrower|have|has|am|is|been|now|successfully) )*"
    r"(?:in business|operating|trading)\b"
)
_EMPLOYER_IS_SUBJECT = re.compile(rf"(?:{BUSINESS}|{ORGANISATION}|employer)[,.]? (?:that|which|who|it) has\b")
# A couple who "have been here" are at home.
_AT_HOME = re.compile(r"\b(?:we have|weve) been (?:here|there)\b")
_NOT_THE_OWNER = finder("buy buying purchas\\w+ acquir\\w+ take_over work(?:s|ing)?_(?:for|at) employer")

_ENDING = finder(r"""
    la(?:id|yed).?off let_go fired terminated downsized furloughed retrenched made_redundant unemployed
    jobless out_of_(?:work|a_job|business) between_jobs resign(?:ed|ing) (?:serving|gave|on)_(?:\w+_)?notice
    (?:lost|lose|losing|quit|quitting|left|leaving)_(?:\w+_){0,2}(?:job|employment|position|employer|work)
    (?:lost|left|leaving)_(?:my|his|her|the|that)_(?:company|business|firm)
    (?:i|but|and|he|she|then)_(?:have_|has_|just_|recently_)*(?:quit|left)(?!_(?:smoking|with|over|school|college))
    (?:job|position|employment|contract|income|salary|pension)_(?:\w+_){0,2}(?:ended|stopped|ends|ending)
    (?:job|position)_(?:\w+_){0,2}(?:eliminated|outsourced|cut)
    (?:business|shop|store|company|plant|factory|firm|restaurant)_(?:\w+_){0,2}(?:closed|closing|shut)
    went_(?:under|bust) (?:business|company)_(?:failed|folded) shut_down
    (?:it|they)_(?:is|are|will_be|has|have)_(?:closing|closed|shutting)(?!_(?:my|the|on))
    (?:closed|sold|shut)_(?:down_)?(?:my|his|her|the)_(?:business|shop|store|company|restaurant|practice)
    no_longer_(?:work\w*|employed|there|with) not_(?:currently_)?(?:working|employed)
    no_(?:current_)?(?:job|income)(?!_\w) (?:just|recently|now|since|and|but|have|has)_retired
    retired_(?:last|in|this) retiring_(?:next|this|soon)
    (?:changed|switched|changing|switching)_(?:\w+_)?(?:jobs?|employers?|companies|careers?)
    new_(?:job|employer)(?!_title)
""")
_ONLY_FEARED = finder(
    "never no not nor havent hasnt wont if case event chance risk should without survived unlikely"
)
_STILL_SO = finder(
    "am im is currently now presently recently just last_(?:week|month) this_(?:week|month) since"
)
_LONG_AGO = finder(
    "before prior previous\\w* earlier when while years_ago back_in "
    "was_(?:unemployed|jobless|out_of_work|between_jobs)"
)


class Ending(NamedTuple):
    """Words that say that a job of the applicant's was lost, left or changed."""

    position: int
    is_history: bool
    is_fresh: bool


def find_endings(text: str, most: int) -> list[Ending] | None:
    """None if the text speaks of endings more often than that."""
    mentions = list(islice(_ENDING.finditer(text), most + 1))
    if len(mentions) > most:
        return None
    endings = []
    for found in mentions:
        around = surroundings(text, found.start(), found.end())
        clause = re.split(r",|\b(?:and|but)\b", around.before)[-1]
        if _ONLY_FEARED.search(clause) or is_about_someone_else(around):
            continue
        nearby = clause[-30:] + found[0] + re.split(r",|\b(?:and|but)\b", around.after)[0]
        endings.append(Ending(found.start(), bool(_LONG_AGO.search(nearby)), bool(_STILL_SO.search(nearby))))
    return endings


def has_ended(duration: Duration, cue: Cue, endings: list[Ending]) -> bool:
    """A job lost in the past doesn't undo a later one that is plainly still held."""
    words = cue.before + cue.after
    if endings and not _PRESENT.search(words):
        return True
    is_the_new_job = re.search(r"\bnew\b", words)
    return any(
        (ending.is_fresh and not is_the_new_job)
        or (ending.position > duration.start and not ending.is_history)
        for ending in endings
    )


def is_vetoed(around: Surroundings, cue: Cue) -> bool:
    words = f"{cue.before} {cue.after}"
    return bool(
        _NEGATED.search(words)
        or ("had it" in words and "job" not in words)
        or _AT_HOME.search(words)
        or _UNSTEADY.search(words)
        or _UNREAL.search(words)
        or around.after.endswith("?")
        or _UNDONE_AFTER.search(_MOVES_ON.split(around.after[:80])[0])
        or (not cue.after and _MEASURES_SOMETHING_ELSE.match(around.after))
        or (not cue.after and _IS_ADJECTIVE.search(around.before))
        or _is_past(around, words)
        or _is_the_employers_age(around, words)
        or is_about_someone_else(around)
    )


def _is_past(around: Surroundings, words: str) -> bool:
    if _PAST.search(words) or (_HAD.match(words) and not _UP_TO_NOW.search(words)):
        return True
    if _PRESENT.search(words):
        return False
    if _OPENS_IN_THE_PAST.match(around.before):
        return True
    return bool(_SIMPLE_PAST.search(words)) and not (
        _ONGOING.search(words) or around.after.startswith(" now")
    )


def _is_the_employers_age(around: Surroundings, words: str) -> bool:
    if not (TRADING.search(words) or _EMPLOYER_IS_SUBJECT.search(words)):
        return False
    context = around.earlier + around.before
    if _NOT_THE_OWNER.search(context[-120:]) and not _PERSON_TRADES.match(words):
        return True
    return not (_PERSON_TRADES.match(words) or _OWNS.search(context))
