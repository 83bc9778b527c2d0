"""A message in the form that the readers search, cut into clauses."""

import re
import unicodedata
from bisect import bisect_right

from loandesk.reading.normal_forms import normalized
from loandesk.reading.sentences import MESSAGE, Span, sentence_ends
from loandesk.reading.wordlists import finder

_PLAIN = str.maketrans('‘’ʼ`´–—‐‑−\t\r_*“”"İ', "'''''----- \n     I")
_CLAUSE_BREAK = re.compile(
    r"(?<![0-9]),|,(?![0-9])|[()]| - |\b(?:and(?! a half)|but|while|so|because|plus(?= ?[$₹0-9]))\b"
)
CORRECTION = finder(r"""
    actually sorry oops wait correction i_meant? (?:make|change|update|correct|fix)_(?:it|that|this|the|my)
    should_(?:be|have_been) instead rather mistake typo wrong scratch_that changed? no(?=,) let'?s_(?:do|say)
""")
SOMEONE_ELSE = finder(r"""
    wife husband spouse partner fianc\w+ (?:boy|girl)?friends? father mother dad mom mum parents brother
    sister son daughter uncle aunt cousin colleague neighbou?r co.?applicant co.?borrower he she his her
""")
SUPPOSED = finder(r"""
    what_if if_(?:i|my|we) suppose supposing hypothetically expect(?:ed|ing)? next_year wish
    (?:will|'ll|going_to|hope_to|would)_(?:be_)?(?:earn|mak|join)\w*
    (?:what|what's|is_there)_(?:\w+_){0,2}minimum
""")
PAST = finder(r"""
    used_to previous(?:ly)? former(?:ly)? earlier old_(?:job|company|employer) last_job ex before_that sold
""")
_THE_WRITER = finder(r"""
    i i'?m we our mine me single_(?:mom|mum|dad|mother|father) my(?=_(?:own|salary|income|score|credit|name))
""")
_THEN_OR_LATER = re.compile(
    r" (?:(?:at|in|with|from) (?:my|the|a) (?:previous|last|old|former)|before that|next year)\b"
)
_INQUIRY = re.compile(
    r" ?(?:(?:and|but|so),? )?(?:(?:how|what)(?! about)|is|would|will|does|should)\b[^.!\n]*\?"
)
NEGATION = re.compile(
    r"(?:\b(?:not|no|never|instead of|rather than|no longer|dont|isnt)|n't)(?: \w+){0,2} ?$"
)
_REACH = 400  # in a clause that runs on for longer, the far words say nothing of a figure or a name


class Message:
    """`typed` and `lower` have the same length, so a place in one is a place in the other."""

    def __init__(self, message: str) -> None:
        shown = "".join(
            str(unicodedata.decimal(c, c))
            for c in message
            if unicodedata.category(c) != "Cf" or c in "\u200c\u200d"
        )
        self.typed = re.sub(" +", " ", normalized("NFKC", shown).translate(_PLAIN)).strip()
        self.lower = "".join(c.lower()[0] for c in self.typed)
        stops = list(sentence_ends(self.lower, MESSAGE))
        breaks = sorted([*stops, *(found.span() for found in _CLAUSE_BREAK.finditer(self.lower))])
        starts = [0, *(end for _, end in breaks)]
        ends = [*(start for start, _ in breaks), len(self.lower)]
        self.clauses = [Span(*pair) for pair in zip(starts, ends, strict=True)]
        self._starts = starts
        self._sentence_starts = [0, *(stop.end for stop in stops)]
        self._searched: dict[tuple[re.Pattern[str], Span], bool] = {}
        self.corrects = bool(CORRECTION.search(self.lower))
        self.whole = Span(0, len(self.lower))
        self.word_count = len(self.lower.split())
        self.is_all_capitals = self.typed.isupper()

    def has(self, pattern: re.Pattern[str], span: Span) -> bool:
        """Searches once, however many mentions in a clause ask about it."""
        if (pattern, span) not in self._searched:
            self._searched[pattern, span] = bool(pattern.search(self[span]))
        return self._searched[pattern, span]

    def corrects_between(self, first: Span, second: Span) -> bool:
        """As in "45 lakh, sorry, 50 lakh" and "it was 620, and it's 700 now"."""
        between = self[Span(first.end, min(self.clause(second).end, second.end + _REACH))]
        return bool(
            CORRECTION.search(between) or ("now" in between.split() and " was " in self.lead_in(first))
        )

    def __getitem__(self, span: Span) -> str:
        return self.lower[span.start : span.end]

    def clause(self, span: Span) -> Span:
        """Of the clauses that the span touches."""
        first, last = (self.clauses[bisect_right(self._starts, at) - 1] for at in (span.start, span.end - 1))
        return Span(first.start, max(last.end, span.end))

    def clause_before(self, span: Span) -> Span | None:
        earlier = self.clauses[: bisect_right(self._starts, span.start) - 1]
        return next((clause for clause in reversed(earlier) if self[clause].strip()), None)

    def lead_in(self, span: Span, reach: int = _REACH) -> str:
        return self.lower[max(self.clause(span).start, span.start - reach) : span.start]

    def is_inquiry(self, span: Span) -> bool:
        """As in "what is the rate over 15 years?", which states no term."""
        return not self.corrects and bool(_INQUIRY.match(self.lower, self._sentence_start(span)))

    def is_not_theirs(self, span: Span) -> bool:
        """Whether the words are about another person, an earlier time or a supposition."""
        lead_in = self.lower[max(self._sentence_start(span), span.start - 200) : span.start]
        # "My wife is a nurse and earns 50k" is hers until the writer turns back to themselves.
        since_i = _THE_WRITER.split(lead_in)[-1]
        own_clause = self.lead_in(span, 200)
        if _THEN_OR_LATER.match(self.lower, span.end):
            return True
        return bool(SOMEONE_ELSE.search(since_i) or SUPPOSED.search(own_clause) or PAST.search(own_clause))

    def _sentence_start(self, span: Span) -> int:
        return self._sentence_starts[bisect_right(self._sentence_starts, span.start) - 1]
