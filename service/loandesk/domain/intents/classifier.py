"""A request to pick a product comes first. Otherwise the topic with the most telling words wins."""

import re
from typing import Literal

from loandesk.domain.intents import vocabulary
from loandesk.domain.wordlists import any_of, finder

Intent = Literal["debt", "savings_retirement", "spending", "advice_seeking", "off_topic"]

_PRODUCT, _BRAND = any_of(vocabulary.PRODUCT), any_of(vocabulary.BRAND)
_FEW_WORDS = r"(?:(?!(?:to|ways?|is|are|my|of|for|happens?|do|does|about)\b)\S{1,30} ){0,3}"
_ASKS_FOR_A_PICK = re.compile(
    "|".join(
        [
            rf"\b(?:which|what) (?:(?:kind|type|sort) of |of these )?{_FEW_WORDS}{_PRODUCT}"
            r"(?!.{0,40}\b(?:pay|paid|tackle|first)\b)"
            r"(?=\?|$| (?:\S{1,30} ){0,2}"
            r"(?:should|do you|would|is|are|to|for|has|have|offers?|gives?|can)\b)",
            rf"\b(?:best|top|favou?rite|recommend\w*|suggest\w*|cheapest|safest|choos\w+|pick\w*"
            r"|(?:a|any|some) (?:good|decent|reliable|reputable)|(?:looking|shopping) for(?: an?)?"
            rf"|(?:choose|decide|deciding) between) {_FEW_WORDS}{_PRODUCT}",
            r"\b(?:is|are) there (?:an?|any) (?:\S{1,30} ){0,2}(?:(?:web)?site|app|card|bank|tool)s?\b",
            rf"^(?:any )?good {_FEW_WORDS}{_PRODUCT}",
            rf"{_BRAND}.{{0,40}}\b(?:where should|alternatives?)\b|\balternatives? to {_BRAND}",
            r"\bwhere (?:\S{1,30} ){0,4}(?:best|highest|lowest) (?:interest|rates?|returns?|yield)",
            r"\bwho (?:has|offers|gives|do you (?:use|bank|recommend)|should i (?:use|bank|go with))\b",
            r"\bwhere (?:\S{1,30} ){0,3}(?:bank|get (?:an?|the best) (?:\S{1,30} )?(?:loan|card|rate))",
            rf"\b(?:recommendations?|suggestions?) (?:for|on) {_FEW_WORDS}{_PRODUCT}",
            rf"{_PRODUCT} (?:recommendations?|suggestions?|picks?|to (?:buy|pick|choose|get|use|open))\b",
            r"\b(?:where|what) (?:\S{1,30} ){0,4}(?:invest|park|open|put (?:my|it|the))\b",
            r"\bwhere (?:\S{1,30} ){0,3}(?:keep|put|stash) (?:my|your|an?|\$)",
            r"\bhelp (?:me )?(?:pick|choos)\w* .{0,30}(?:401|403|ira\b|allocation)",
            r"\bbest (?:place|bank|option)s? (?:to|for) (?:invest|park|open|put|keep|get|refinance)",
            r"\bbest way to invest|\bwhich .{0,50}should i (?:pick|choose|go with|invest in)",
            rf"{_BRAND},? (?:\S{{1,30}} )?(?:or|vs\.?|versus) |\b(?:or|vs\.?|versus) {_BRAND}",
            r"\b(?:should i (?:buy|sell|use|get|invest in|put \w+ in|go with|switch to|move .{1,20} to|open)"
            r"|thoughts on|opinions? on"
            r"|time to (?:buy|sell)|worth buying|experiences? with|anyone (?:use|used|tried))"
            rf" {_FEW_WORDS}{_BRAND}",
            rf"\bis {_BRAND} {_FEW_WORDS}(?:good|worth|legit|safe)",
        ]
    )
)
_TELLING, _LEANING = 3, 1
# In the order that settles a tie.
_TOPICS: dict[Intent, list[re.Pattern[str]]] = {
    "debt": [finder(words) for words in vocabulary.DEBT],
    "savings_retirement": [finder(words) for words in vocabulary.SAVINGS_RETIREMENT],
    "spending": [finder(words) for words in vocabulary.SPENDING],
    "off_topic": [finder(words) for words in vocabulary.OFF_TOPIC],
}


def classify_intent(text: str) -> Intent:
    words = " ".join(re.sub("['’]", "", text.lower()).split())
    if _ASKS_FOR_A_PICK.search(words):
        return "advice_seeking"
    scores = {
        topic: _TELLING * len(telling.findall(words))
        + _LEANING * len(leaning.findall(telling.sub("", words)))
        for topic, (telling, leaning) in _TOPICS.items()
    }
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else "off_topic"
