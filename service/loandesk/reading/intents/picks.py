"""Whether a question asks which product or provider to choose."""

import re

from loandesk.reading.intents import vocabulary
from loandesk.reading.wordlists import any_of

_BRAND = any_of(vocabulary.BRAND)
_FEW_WORDS = r"(?:(?!(?:to|ways?|is|are|my|of|for|happens?|do|does|about|when|if|with)\b)\S{1,30} ){0,4}"
_ANY_WORD = r"(?:\S{1,30} )"


def _requests_for(product: str) -> list[str]:
    # Choosing which of one's own debts to pay first is not shopping.
    not_repaying = r"(?!.{0,40}\b(?:pay|paid|tackle|attack|close|cancel|first(?! [a-z]))\b)"
    return [
        rf"\bwhich (?:(?:kind|type|sort) of |of these )?{_FEW_WORDS}{product}{not_repaying}",
        rf"\bwhat (?:(?:kind|type|sort)s? of )?{_FEW_WORDS}{product}{not_repaying}"
        rf"(?=\?|$| {_ANY_WORD}{{0,2}}"
        r"(?:should|do you|would|is|are|to|for|has|have|offers?|gives?|can|does\w*|will)\b)",
        r"\b(?:best|top|favou?rite|recommend\w*|suggest\w*|safest|choos\w+|pick\w*"
        r"|(?:a|any|some) (?:good|decent|reliable|reputable|better|solid),?|(?:looking|shopping) for(?: an?)?"
        rf"|(?:choose|decide|deciding) between) {_FEW_WORDS}{product}",
        rf"\brecommend (?:me )?an? [^.?]{{0,40}}{product}",
        rf"\b(?:is|are) there (?:an?|any) {_ANY_WORD}{{0,2}}(?=(?:web)?site|app|card|bank|tool){product}",
        rf"^good {_FEW_WORDS}{product}",
        rf"\b(?:recommendations?|suggestions?) (?:for|on) {_FEW_WORDS}{product}",
        rf"{product} (?:recommendations?|suggestions?|picks?|to (?:buy|pick|choose|get|use|open))\b",
        rf"{product}.{{0,60}}\b(?:recommendations?|which (?:ones? )?(?:is best|should i (?:get|use)))\b",
    ]


_FINANCIAL_PICK = re.compile(
    "|".join(
        [
            *_requests_for(any_of(vocabulary.FINANCIAL_PRODUCT)),
            rf"{_BRAND}.{{0,40}}\b(?:where should|alternatives?)\b",
            rf"\b(?:alternatives? to|better than) {_BRAND}",
            rf"{_BRAND},? {_ANY_WORD}?(?:or|vs\.?|versus) |\b(?:or|vs\.?|versus) {_BRAND}",
            r"\b(?:should i (?:buy|sell|use|get|invest in|put \w+ in|go with|switch to|move .{1,20} to|open)"
            r"|thoughts on|opinions? on|think (?:of|about)|time to (?:buy|sell)|worth buying"
            rf"|experiences? with|anyone (?:use|used|tried)) {_FEW_WORDS}{_BRAND}",
            rf"\bis (?:the )?{_BRAND} {_FEW_WORDS}(?:good|worth|legit|safe)",
            r"\b(?:who|where) (?:do you|should i) bank\b",
        ]
    )
)
# Only in a question about money: people also ask for the best app to learn Spanish.
_ANY_PICK = re.compile(
    "|".join(
        [
            *_requests_for(any_of(vocabulary.ANY_PRODUCT)),
            rf"\bwhere {_ANY_WORD}{{0,4}}(?:best|highest|lowest) (?:interest|rates?|returns?|yield)",
            r"\bwho (?:has|offers|gives) the\b|\bwho (?:do you|should i) (?:use|recommend|go with|refinance)",
            rf"\bwhere {_ANY_WORD}{{0,3}}get (?:an?|the best) {_ANY_WORD}?(?:loan|card|rate)",
            rf"\bwhere {_ANY_WORD}{{0,3}}(?:get|check|see) {_ANY_WORD}{{0,3}}(?:score|report)",
            rf"\bwhere {_ANY_WORD}{{0,4}}(?:invest|open|refinance)\b|\bwhat {_ANY_WORD}{{0,4}}invest\b",
            r"\bhelp (?:me )?(?:pick|choos)\w* .{0,30}(?:401|403|ira\b|allocation)",
            r"\bbest (?:place|option)s? (?:to|for) (?:invest|park|open|refinance)|\bbest way to invest",
            r"\bwhich .{0,50}(?:should|do) i (?:pick|choose|go with|invest in)",
        ]
    )
)


def asks_for_a_pick(words: str, is_about_money: bool) -> bool:
    return bool(_FINANCIAL_PICK.search(words) or (is_about_money and _ANY_PICK.search(words)))
