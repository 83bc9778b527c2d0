"""A request to pick a product comes first. Otherwise the topic with the most telling words wins."""

import re

from loandesk.domain.conversations.coach import Intent
from loandesk.reading.intents import vocabulary
from loandesk.reading.intents.picks import asks_for_a_pick
from loandesk.reading.wordlists import finder

_TELLING, _LEANING = 3, 1
# In the order that breaks a tie.
_TOPICS: dict[Intent, list[re.Pattern[str]]] = {
    "debt": [finder(words) for words in vocabulary.DEBT],
    "savings_retirement": [finder(words) for words in vocabulary.SAVINGS_RETIREMENT],
    "spending": [finder(words) for words in vocabulary.SPENDING],
    "off_topic": [finder(words) for words in vocabulary.OFF_TOPIC],
}
_FORUM = finder(vocabulary.FORUM)
_FIGURATIVE = finder(vocabulary.FIGURATIVE)
# No list holds every share. A name shows by its capital, and by having no article.
_TRADES_A_NAME = re.compile(
    r"\b[Ss]hould I (?:buy|sell|invest in) [A-Z]\w+(?: stock| shares| now)? ?(?:[?.]|$)"
)
_MONEY = re.compile(rf"[$£€₹]|{finder(vocabulary.MONEY).pattern}")


def classify_intent(text: str) -> Intent:
    """`advice_seeking` is a request to recommend a product or provider, which the coach must not do."""
    words = _FIGURATIVE.sub("-", " ".join(re.sub("['’\"“”*]", "", text.lower()).split()))
    if _FORUM.search(words):
        return "off_topic"
    telling = {topic: len(patterns[0].findall(words)) for topic, patterns in _TOPICS.items()}
    is_about_money = bool(_MONEY.search(words)) or sum(telling.values()) > telling["off_topic"]
    if asks_for_a_pick(words, is_about_money) or _TRADES_A_NAME.search(text):
        return "advice_seeking"
    if not is_about_money:
        return "off_topic"
    scores = {
        topic: _TELLING * telling[topic] + _LEANING * len(leaning.findall(tells.sub("", words)))
        for topic, (tells, leaning) in _TOPICS.items()
    }
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] else "off_topic"
