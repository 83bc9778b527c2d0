"""Text as a reader takes it in, so that a check on wording isn't fooled by how the words are typed."""

import re
import unicodedata

from loandesk.reading.normal_forms import normalized

_PUNCTUATION = str.maketrans("‘’ʼ`´“”‐‑−", "'''''\"\"---")
_WORD = re.compile(r"[^\W_]+")
_CONTRACTIONS = tuple(
    (re.compile(short), full)
    for short, full in (
        (r"\bcan'?t\b|\bcannot\b", "can not"),
        (r"\bwon'?t\b", "will not"),
        (r"\blet's\b", "let us"),
        (r"n't\b", " not"),
        (r"'ll\b", " will"),
        (r"'re\b", " are"),
        (r"'ve\b", " have"),
        (r"'d\b", " would"),
        (r"'m\b", " am"),
        (r"\b(it|that|there|here|what|who|he|she|everything)'s\b", r"\1 is"),
        (r"'s\b", ""),
    )
)

# Up to this many words, for patterns over `spelled_out` text. Bounded, so that matching stays linear.
FEW = r"(?:\w+ ){0,3}"
SEVERAL = r"(?:\w+ ){0,8}"


def visible(text: str) -> str:
    """Without accents, styled letters and characters that take no space."""
    decomposed = normalized("NFKD", text.translate(_PUNCTUATION))
    return "".join(c for c in decomposed if c.isspace() or unicodedata.category(c) not in ("Mn", "Cf", "Cc"))


def words(text: str) -> list[str]:
    return _WORD.findall(text)


def has_letters(text: str) -> bool:
    return bool(re.search(r"[^\W\d_]", text))


def spelled_out(sentence: str) -> str:
    """Lower-case words with one space between them, and "you'll" as "you will"."""
    lowered = sentence.lower().replace("*", "")
    for short, full in _CONTRACTIONS:
        lowered = short.sub(full, lowered)
    return " ".join(words(lowered))


def any_phrase(*patterns: str) -> re.Pattern[str]:
    """Finds any of these patterns, as whole words. For `spelled_out` text."""
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


def is_disguised(text: str) -> bool:
    """Whether text hides from checks: by look-alike letters in a Latin word, or by changing direction."""
    if re.search("[\u202d\u202e\U000e0020-\U000e007f]", text):
        return True
    for word in words(visible(text)):
        if not word.isascii() and re.search("[A-Za-z]", word):
            names = (unicodedata.name(letter, "") for letter in word)
            if any(re.match("CYRILLIC|GREEK|ARMENIAN|CHEROKEE|LISU|.*SMALL CAPITAL", name) for name in names):
                return True
    return False
