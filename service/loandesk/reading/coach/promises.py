"""Wording that promises a result, or speaks for the lender about an application."""

import re

from loandesk.reading.wording import FEW, SEVERAL, any_phrase, spelled_out

_PROMISE = any_phrase(
    r"guarantee[sd]?|(?:i|we) (?:can )?(?:promise|assure)|assured|risk free|(?:no|zero|without) risk",
    r"sure (?:thing|bet|fire)|surefire|foolproof|(?:can not|will not|never|will never) (?:lose|fail|fall)",
    r"(?:is|are) (?:bound|certain|sure) to|no (?:way|chance) (?:\w+ ){0,3}(?:los(?:e|ing)|fail\w*)",
    rf"will {FEW}(?:earn|return|yield|gain|make you|pay you|give you) {FEW}(?:\d+|profits?|returns?)",
    r"(?:will|is going to|are going to) (?:definitely|certainly|surely|always|undoubtedly|soar|skyrocket)",
    r"(?:always|only) (?:go(?:es)? up|rises?|recovers?|wins?|pays? off|grows?|makes? money)",
    r"(?:make you|will be|will get|will retire) (?:rich|wealthy)",
    rf"(?:money|investments?|savings|stocks?|shares|funds?|it) will {FEW}(?:double|triple|outperform"
    r"|beat the)",
    r"(?:stocks?|shares|market|prices|rates|gold|crypto) will (?:rise|fall|drop|go up|go down|recover)",
    rf"you (?:will|are going to) (?:be debt free (?:in|by|within)|(?:earn|make|gain|double) {FEW}(?:\d+"
    r"|money))",
    r"(?:completely|totally|perfectly|fully|100) (?:safe|protected)",
    r"you will (?:have|reach|get|see) an? (?:\w+ )?score",
    r"for (?:sure|certain)|works every time|(?:never|not) fails?$|without fail|no doubt|boxes",
    r"(?:good|bad) news about",
    rf"(?:expect|count on|bank on|looking at) {SEVERAL}\d+ (?:percent )?(?:a|per|every|each) year",
    rf"(?:returns|earns|yields|gains|grows) {FEW}\d+ (?:percent )?(?:every|each) (?:year|month)",
    r"score will (?:\w+ ){0,2}(?:jump|rise|go up|increase|improve|reach)",
)
_NOT_A_PROMISE = any_phrase(
    rf"(?:not|no|never|nothing|nobody|none|neither|rarely|without) {FEW}(?:guarantee[sd]?|risk free|foolproof"
    r"|sure thing|always|without risk)",
    rf"(?:wary|beware|suspicious|cautious|careful|sign|signs|flags?|scams?|scammers?|claims?|promis(?:es|ing)"
    rf"|a promise) {SEVERAL}(?:guarantee[sd]?|risk free|(?:no|without) risk)",
    rf"(?:guarantee[sd]?|risk free|(?:no|without) risk) {SEVERAL}(?:scams?|warning sign|red flag|fraud)",
)
# Whatever the words, a sure statement about this person's future is a promise. What they will owe is not.
_FORETELLING = any_phrase(
    r"(?:you|your (?:\w+ ){0,2}\w+) (?:will|shall|(?:is|are) going to)",
    rf"will {SEVERAL}(?:you|your|yours)",
)
_UNSURE = any_phrase(
    r"if|whether|when|unless|depends?|depending|how|what|may|might|could|usually|typically|often|generally",
    r"will (?:\w+ )?(?:need|owe|pay|cost|charge|have to|vary|ask|look|help|show|take|lose|spend)",
    r"will (?:\w+ ){0,4}(?:sooner|clearer|understand|learn|notice)",
    r"will not (?:affect|hurt|lower|ask|change)|can not (?:say|tell|predict|know|promise)",
)
# The coach knows nothing of any application, so it has only one thing to say about it.
_THE_APPLICATION = any_phrase(
    r"your (?:\w+ )?(?:application|request)|(?:applicants|borrowers|someone|people) like you|like yours",
    r"you are (?:\w+ ){0,5}(?:borrower|applicant|customer|bet|risk for)|(?:is|are) (?:\w+ )?yours$",
    r"consider it done",
    r"you (?:have|stand) (?:\w+ ){1,3}(?:chance|shot|odds)",
    r"(?:for|get|offer|give|afford|about) (?:you )?this (?:\w+ )?(?:loan|mortgage)|out of your reach",
    r"(?:we|our (?:\w+ ){0,2}\w+) (?:can |could |will |would )?(?:\w+ly )?(?:offers?|lends?|gives?"
    r"|provides?)",
)
# Nor does it say for sure who gets a loan: "everyone is approved" names nobody and still promises.
_AN_OUTCOME = any_phrase(
    rf"(?:is|are|be|gets?) {FEW}"
    r"(?:approved|accepted|sanctioned|rejected|declined|denied|refused|turned down)",
    r"qualif(?:y|ies)|approves?|says? yes",
    r"(?:loan|money|funds|mortgage) (?:\w+ )?(?:comes?|go(?:es)?) through",
)
_POSSIBLE = any_phrase(r"can|some|sometimes|before|after|once|until|to qualify")
_DISCLAIMING = re.compile(
    rf"(?:\w+ ){{0,4}}i (?:can not|do not|am not able to|am unable to) {FEW}"
    r"(?:say|tell|see|predict|know|comment|discuss|judge|decide|assess)\b"
)


def promises(sentence: str) -> bool:
    for clause in map(spelled_out, re.split(r";|\bbut\b", sentence)):
        if _PROMISE.search(_NOT_A_PROMISE.sub("", clause)):
            return True
        if _THE_APPLICATION.search(clause) and not _DISCLAIMING.match(clause):
            return True
        foretells = _FORETELLING.search(clause) or (
            _AN_OUTCOME.search(clause) and not _POSSIBLE.search(clause)
        )
        if foretells and not (_UNSURE.search(clause) or sentence.endswith("?")):
            return True
    return False
