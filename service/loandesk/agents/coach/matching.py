"""How rules choose an article: only when the question names its subject and asks about little else."""

import math
from collections.abc import Iterable

from loandesk.agents.coach.article_files import Article
from loandesk.agents.coach.library import Library
from loandesk.reading.coach.material import Passage, search_terms
from loandesk.reading.coach.names import names_asked_about
from loandesk.reading.coach.question import Question
from loandesk.reading.coach.subjects import is_negative, naming_words, phrase_of, what_is_asked
from loandesk.reading.coach.vocabulary import is_noun, is_ordinary

_MOST_NEAR = 6
_LEAST_COVERED = 2 / 3  # of the weight of the question's telling words
_BROAD = 1 / 5  # a subject is broad if a greater share of the articles mention it
_CLEAR_LEAD = 1.5  # times the weight of the words that name the next article


class Matcher:
    """One question against the library."""

    def __init__(self, library: Library, question: Question) -> None:
        self._library, self._text = library, question.text
        self._is_off_topic = question.intent == "off_topic"
        # The coach never speaks of the brand in a request for a pick, so no article needs to have it.
        brands = names_asked_about(question.text) if question.intent == "advice_seeking" else ()
        self._terms = {term for term in search_terms(question.text) if not (term.isdigit() or term in brands)}
        self._asked = self._terms.intersection(search_terms(what_is_asked(question.text)))
        self._having = {term: library.articles_with(term) for term in self._terms}
        named = naming_words(question.text, library.names)
        self._named = {name: words for name, words in named.items() if words & self._terms}

    def good_match(self) -> Article | None:
        if titled := self._library.titled(self._text):
            return titled
        fitting = [name for name in self._named if self._fits(name)]
        # The lender wrote its own article to be read in place of ours.
        rivals = [name for name in fitting if name in self._library.own] or fitting
        leaders = [
            name for name in rivals if all(self._leads(name, other) for other in rivals if other != name)
        ]
        return self._library.articles[leaders[0]] if leaders else None

    def covers(self, page: Passage) -> bool:
        """The same test for a page from the web, whose title stands for its keywords."""
        title, text, terms = set(phrase_of(page.title)), set(phrase_of(page.text)), self._asked or self._terms
        found = [term for term in terms if (title | text).issuperset(phrase_of(term))]
        is_named = any(title.issuperset(phrase_of(term)) for term in found)
        return is_named and self._weight(found) >= _LEAST_COVERED * self._weight(terms)

    def nearest(self) -> list[str]:
        """The ids of the articles that the question names, and then of those that a search finds."""
        named = sorted(self._named, key=self._naming, reverse=True)
        # Off the subject, a search finds only stray words.
        searched = [] if self._is_off_topic and not named else self._library.search(self._text)
        found = dict.fromkeys([*named, *(passage.id for passage in searched)])
        return list(found)[:_MOST_NEAR]

    def _fits(self, name: str) -> bool:
        """It speaks of every subject that is named, and has most of the other telling words."""
        if not all(
            name in self._having[word] for words in self._named.values() for word in words & self._terms
        ):
            return False
        if is_negative(phrase_of(self._text)) and not is_negative(self._named[name]):
            return False  # rules can't tell what is denied
        terms = self._asked if self._named[name] & self._asked else self._terms
        if self._is_broad(name):  # "tax on a home loan" is about tax, which that article only mentions
            return terms <= self._named[name]
        covered = self._weight(term for term in terms if name in self._having[term])
        return covered >= _LEAST_COVERED * self._weight(terms)

    def _is_broad(self, name: str) -> bool:
        mentions = frozenset.intersection(
            *(self._having.get(word, frozenset()) for word in self._named[name])
        )
        return len(mentions) > _BROAD * len(self._library.articles)

    def _leads(self, name: str, other: str) -> bool:
        """By a longer name, as "no credit score" is than "credit score", or else by a much rarer one."""
        return self._named[name] > self._named[other] or self._naming(name) > _CLEAR_LEAD * self._naming(
            other
        )

    def _naming(self, name: str) -> float:
        return self._weight(self._named[name] & self._terms)

    def _weight(self, terms: Iterable[str]) -> float:
        return math.fsum(map(self._weight_of, terms))

    def _weight_of(self, term: str) -> float:
        """The fewer articles have a word, the more it tells. An everyday verb or adjective tells less."""
        rarity = math.log((len(self._library.articles) + 1) / max(len(self._having[term]), 1))
        is_everyday = is_ordinary(term) and not is_noun(phrase_of(term)[0])
        is_naming = any(term in words for words in self._named.values())
        return rarity / 2 if is_everyday and not is_naming else rarity
