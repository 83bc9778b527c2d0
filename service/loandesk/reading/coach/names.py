"""Finds names and tickers by how they look and where they stand, with no list of brands."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import dropwhile
from typing import NamedTuple

from loandesk.reading.coach.material import FUNCTION_WORDS, word_set
from loandesk.reading.coach.vocabulary import is_abbreviation, is_noun, is_ordinary, is_verb
from loandesk.reading.sentences import sentences
from loandesk.reading.wording import spelled_out, visible, words

_ADDRESS = re.compile(r"://|\w\.[^\W\d_]{2}|[@#$][^\W\d_]|\w[&+][^\W\d_]")
_PHONE = re.compile(r"\d(?:[ ().-]{0,2}\d){8,}|\b\d{3}-\d{4}\b")
_SPOKEN_ADDRESS = re.compile(r"\bdot (?:com|org|net|co|in)\b")
_NUMBER = re.compile(r"[0-9]+(?:k|x|s|st|nd|rd|th)?")
_SHORTHAND = re.compile(r"\b(?:e\.g|i\.e|Rs)\b\.?|(?<=40[13])\([kb]\)s?|\(s\)")
_CONTRACTION = re.compile(r"(?i)(?:\b(?:ca|wo))?n't\b|'(?:s|ll|re|ve|d|m)\b")
_PHRASE_BREAK = re.compile(r"[:;,()\"—–]| - ")
_OPENS_SENTENCE = re.compile(r'[:—–]| - |["(](?=\w+ \w+ \w)')
_CALENDAR = word_set(
    """Monday Tuesday Wednesday Thursday Friday Saturday Sunday January February March April May June July
    August September October November December"""
)
_SYMBOLS = "’…•·–—×÷≈≤≥−→⁄"

# Names made of ordinary words show by their place in a sentence. These are the common nouns and
# adjectives that may stand in such places.
_GENERIC = FUNCTION_WORDS | word_set(
    """one two three several different various multiple single individual particular specific certain new
    good bad low lower high higher large larger small big long short safe safer risky riskier cheap cheaper
    expensive simple free local online central traditional foreign international domestic global
    private personal separate same whole entire fair equal common preferred ordinary broad digital mobile
    food non profit nonprofit cost fee rate interest term tax income money cash credit debit debt loan loans
    savings retirement pension investment emergency index mutual stock stocks share shares bond bonds fund
    funds company companies bank banks lender lenders growth value dividend employer government market
    property real gold crypto assets things family friends people others yourself home equity budget finance
    insurance education time everything anything nothing less little no regular automatic automation
    inflation diversification consolidation forbearance bankruptcy deferment neither life piggy net account
    accounts future tomorrow today itself themselves ways order general mind advance full place total"""
)
_NAME_SLOTS = tuple(
    re.compile(pattern)
    for pattern in (
        r"\b(?:invest(?:s|ed|ing)? in|shares? (?:of|in)|stock in|(?:borrow|borrowing|loans?|mortgages?) from"
        r"|(?:account|bank|banking|refinance|refinancing|apply|applying|sign up) (?:with|at|through)"
        r"|(?:switch|switching) banks to|download|downloading) (\w+)",
        r"\b(?:apps?|banks?|lenders?|brokers?|compan(?:y|ies)|providers?|stocks?|services?|platforms?|sites?)"
        r" (?:like|such as|called|named) (\w+)",
        r"\b(?!public )(\w+) (?:stock|etf|bank|inc|corp|ltd|llc|plc)\b",
        r"\b(?:buy|buying|sell|selling|own|hold|holding) (\w+) shares\b",
        r"^(\w+)(?: \w+)? (?:offers|lends|has (?:\w+ ){0,2}(?:fees|rates|accounts?|cards?|app))\b",
        r"^(\w+)(?: \w+)? is (?:a|an|the|one) (?:\w+ ){0,3}"
        r"(?:stock|lender|bank|app|broker|company|provider|card|buy|pick)\b",
        r"^(\w+)(?: \w+)? is (?:a|an|the|one) (?:\w+ ){0,2}place to (?:ask|go|borrow|apply)\b",
    )
)
# A word with no article, where a name could stand: "Progressive has done well", "people like target".
_BARE_SLOTS = (
    re.compile(r"^(?:(\w+) )??(\w+) (?:is|was|has|can|will|pays|gives|lets|charges|makes|provides)\b"),
    re.compile(
        r"\b(?:like|love|use|try|choose|prefer|trust|go to|went to|go with) (?:(\w+) )??(\w+)(?: for |$)"
    ),
)
_NEED_NO_ARTICLE = word_set(
    """rent risk help change control progress stress pay work research support practice trust worry fear hope
    balance price timing travel transport fuel water power heat access comfort discipline focus care rest
    relief waste damage harm demand supply use repair default doubt panic pressure snowball first second
    nobody everyone anybody somebody everybody none much half enough again instead together later best
    better worse mine yours him whatever whichever slow steady perfect done late early here often always"""
)


class Name(NamedTuple):
    text: str
    cited: bool


class Cited:
    def __init__(self, material: str) -> None:
        text = _SHORTHAND.sub(" ", visible(material))
        self.pieces = {_bare(piece).lower() for piece in text.split()}
        self.as_written = f" {' '.join(words(text))} "
        self.lowered = self.as_written.lower()
        # A capital that only starts a sentence doesn't make a name of the word.
        self.capitalised = {word for sentence in sentences(text) for word in words(sentence)[1:]}

    def has(self, phrase: str) -> bool:
        return f" {phrase.lower()} " in self.lowered

    def has_word(self, word: str) -> bool:
        return any(map(self.has, (word, f"{word}s", word.removesuffix("s"))))

    def has_name(self, name: str) -> bool:
        if " " in name or not is_ordinary(name):
            return f" {name} " in self.as_written if name.isupper() else self.has(name)
        return name in self.capitalised


def names_in(sentence: str, cited: Cited) -> list[Name]:
    """Whatever may be a name in one of `sentences`, and whether the cited material has it too."""
    pieces = _SHORTHAND.sub("", sentence).split()
    marked = [_bare(piece) for piece in pieces if _is_marked(piece)]
    rest = " ".join(piece for piece in pieces if not _is_marked(piece))
    return [
        *(Name(piece, piece.lower() in cited.pieces) for piece in marked),
        *(Name(number, cited.has(" ".join(words(number)))) for number in _PHONE.findall(sentence)),
        *_by_look(_CONTRACTION.sub("", rest).replace("*", ""), cited),
        *_by_place(rest, cited),
    ]


def names_asked_about(question: str) -> list[str]:
    """Names made of ordinary words, such as "Target": a draft could repeat them unseen in lower case."""
    nothing = Cited("")
    # Capitals mean nothing in a title or a shout.
    plain = (
        said for said in sentences(question) if any(word.islower() and len(word) > 3 for word in words(said))
    )
    found = (name.text.lower() for said in plain for name in names_in(said, nothing))
    return [name for name in dict.fromkeys(found) if not _is_generic(name)]


def _is_marked(piece: str) -> bool:
    """An address, a handle, or a ticker with its sign."""
    return bool(_ADDRESS.search(piece)) or any(map(_is_picture, piece))


def _bare(piece: str) -> str:
    return piece.strip(".,;:!?()<>[]\"'*")


def _is_picture(symbol: str) -> bool:
    """Emoji and boxed letters can spell a name without being letters."""
    kind = unicodedata.category(symbol)
    return not (symbol.isascii() or symbol in _SYMBOLS or kind[0] in "LNZP" or kind == "Sc")


def _by_look(sentence: str, cited: Cited) -> Iterator[Name]:
    for word in words(sentence):
        if not (is_ordinary(word) or is_abbreviation(word) or word in _CALENDAR or _NUMBER.fullmatch(word)):
            if word.isupper() or not word[1:].islower():
                yield Name(word, cited.has_name(word))
            elif not (word.islower() and word in cited.as_written and cited.has_word(word)):
                yield Name(word, cited.has_word(word))
        elif word[1:] != word[1:].lower() and not is_abbreviation(word):
            yield Name(word, f" {word} " in cited.as_written)
    for part in _OPENS_SENTENCE.split(sentence):
        for number, phrase in enumerate(_PHRASE_BREAK.split(part)):
            yield from _capitalised(words(phrase), cited, opening=number == 0)


def _capitalised(said: list[str], cited: Cited, opening: bool) -> Iterator[Name]:
    """Runs of words with capitals, such as "Capital One"."""
    if opening:
        said = list(dropwhile(str.isdigit, said))  # a list's number
    if opening and len(said) > 2 and is_verb(said[0]) and said[1] in ("Your", "A", "An", "The"):
        return  # a heading, such as "Track Your Spending"
    start = 0
    for end, word in enumerate([*said, ""]):
        if word[:1].isupper() and word != "I" and word not in _CALENDAR and not is_abbreviation(word):
            continue
        run, is_first = said[start:end], opening and start == 0
        start = end + 1
        if is_first and run and (len(run) == 1 or run[0].lower() in FUNCTION_WORDS):
            run = run[1:]
        elif is_first and len(run) > 1 and cited.has_name(" ".join(run[1:])):
            run = run[1:] if not cited.has(" ".join(run)) and run[1] in cited.capitalised else run
        if run and not _is_emphasis(run, word, cited):
            yield Name(" ".join(run), cited.has_name(" ".join(run)))


def _is_emphasis(run: list[str], following: str, cited: Cited) -> bool:
    """Capitals on what the material has as a common term: "the Avalanche method"."""
    term = run if len(run) > 1 else [*run, following]
    return term[-1] not in ("", *FUNCTION_WORDS) and f" {' '.join(term).lower()} " in cited.as_written


def _by_place(sentence: str, cited: Cited) -> Iterator[Name]:
    for phrase in map(spelled_out, _PHRASE_BREAK.split(sentence)):
        yield from (Name(found[0], cited.has(found[0])) for found in _SPOKEN_ADDRESS.finditer(phrase))
        for found in (found for slot in _NAME_SLOTS for found in slot.finditer(phrase)):
            if not (_is_generic(found[1]) or cited.has(found[0])):
                yield Name(found[1], cited.has_name(found[1].capitalize()))
        for found in (found for slot in _BARE_SLOTS for found in slot.finditer(phrase)):
            name = " ".join(filter(None, found.groups()))
            if not (_may_stand_bare(found[1], found[2]) or cited.has(found[0])):
                yield Name(name, cited.has_name(name.title()))


def _may_stand_bare(modifier: str | None, word: str) -> bool:
    if modifier and (_is_generic(modifier) or modifier.endswith("s")):
        return True
    return _is_generic(word) or is_noun(word) or word in _NEED_NO_ARTICLE or word.endswith(("s", "ly"))


def _is_generic(word: str) -> bool:
    if word in _GENERIC or word.isdigit() or is_abbreviation(word.removesuffix("s").upper()):
        return True
    return word.endswith(("ing", "ed"))
