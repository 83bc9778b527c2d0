"""Reasons why a duration next to words of work is still not the applicant's current tenure."""

import re

from loandesk.reading.tenure.cues import Cue
from loandesk.reading.tenure.doubts import Doubt
from loandesk.reading.tenure.durations import Duration
from loandesk.reading.tenure.people import is_about_someone_else
from loandesk.reading.tenure.phrases import TRADING
from loandesk.reading.tenure.text import Surroundings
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
_AFTERWARDS = finder("now since")


def may_have_ended(duration: Duration, cue: Cue, doubts: list[Doubt]) -> bool:
    """What happened in the past doesn't undo a later job that is plainly still held."""
    words = cue.before + cue.after
    if doubts and not _PRESENT.search(words):
        return True
    is_new, is_afterwards = re.search(r"\bnew\b", words), _AFTERWARDS.search(words)
    return not all(
        doubt.is_history
        or (doubt.position < duration.start and (is_new or (is_afterwards and not doubt.is_recent)))
        for doubt in doubts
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
