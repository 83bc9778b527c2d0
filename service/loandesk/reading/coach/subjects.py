"""Where a question names an article's subject, in the words of the article's own title or keywords."""

from collections.abc import Iterable, Mapping, Sequence

from loandesk.reading.sentences import sentences
from loandesk.reading.wording import spelled_out, visible

Phrase = tuple[str, ...]

_LONGEST_GAP = 3
_NEGATIONS = frozenset({"no", "not", "never", "without", "cannot", "cant", "dont", "isnt", "havent"})


def phrase_of(text: str) -> Phrase:
    """Only plurals are folded. A stemmer would read "can a person secure a loan" as two kinds of loan."""
    return tuple(map(_singular, spelled_out(visible(text)).split()))


def _singular(word: str) -> str:
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    return word if len(word) < 4 or word.endswith("ss") else word.removesuffix("s")


def naming_words(question: str, names: Mapping[str, Iterable[Phrase]]) -> dict[str, frozenset[str]]:
    """For each subject, the words of the question that make up any of its names."""
    said, as_typed = phrase_of(question), spelled_out(visible(question)).split()
    present = set(said)
    found = {
        subject: {word for name in phrases if present.issuperset(name) and _has(said, name) for word in name}
        for subject, phrases in names.items()
    }
    return {
        subject: frozenset(typed for typed, word in zip(as_typed, said, strict=True) if word in words)
        for subject, words in found.items()
        if words
    }


def _has(said: Phrase, name: Phrase) -> bool:
    """Two words are a compound, and stand together. A longer name may have a few words put into it."""
    reach = 1 if len(name) <= 2 else 1 + _LONGEST_GAP
    starts = (at for at, word in enumerate(said) if (word,) == name[:1])
    return any(_goes_on(said, at, name[1:], reach) for at in starts)


def _goes_on(said: Phrase, at: int, rest: Sequence[str], reach: int) -> bool:
    for word in rest:
        near = said[at + 1 : at + 1 + reach]
        if word not in near:
            return False
        at += 1 + near.index(word)
    return True


def what_is_asked(question: str) -> str:
    """The sentences that end in a question mark, without the story around them."""
    return " ".join(sentence for sentence in sentences(question) if sentence.endswith("?"))


def is_negative(words: Iterable[str]) -> bool:
    return not _NEGATIONS.isdisjoint(words)
