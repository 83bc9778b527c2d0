"""What a question to the money coach is about, judged by its words alone."""

import re
from typing import Literal

Intent = Literal["debt", "savings_retirement", "spending", "advice_seeking", "off_topic"]

_WORDS: dict[Intent, str] = {
    "advice_seeking": r"(?:which|best|recommend).{0,30}(?:fund|stock|card|bank|lender|site|invest)",
    "debt": r"debt|loan|credit|mortgage|owe",
    "savings_retirement": r"sav(?:e|ing)|retire|401|ira\b|pension|invest",
    "spending": r"budget|spend|cheap|frugal|bill|cost",
}


def classify_intent(text: str) -> Intent:
    lowered = text.lower()
    return next(
        (name for name, words in _WORDS.items() if re.search(rf"\b(?:{words})", lowered)), "off_topic"
    )
