"""The library: the packaged articles and a lender's own, with SQLite's full-text search over them."""

import sqlite3
import threading
import weakref
from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from loandesk.agents.coach.article_files import Article, ArticleFile, list_files, read_articles
from loandesk.reading.coach.material import Passage, search_terms
from loandesk.reading.coach.subjects import Phrase, phrase_of

_WEAKEST = 0.5  # of the best match's score; weaker matches share only a stray word with the question
_RANKED = """
    SELECT rowid, -bm25(passages, 6.0, 4.0, 1.0) AS score FROM passages
    WHERE passages MATCH ? ORDER BY score DESC, rowid
"""


class Library:
    def __init__(self, packaged: Mapping[str, Article], own: Mapping[str, Article]) -> None:
        self.articles, self.own = {**packaged, **own}, frozenset(own)
        self.passages = tuple(passage for article in self.articles.values() for passage in article.passages)
        self.names = _names(self.articles, self.own)
        self._by_title = {phrase_of(article.title): article for article in self.articles.values()}
        self._lock = threading.Lock()
        self._index = sqlite3.connect(":memory:", check_same_thread=False)
        weakref.finalize(self, self._index.close)
        with self._index:
            self._index.execute(
                "CREATE VIRTUAL TABLE passages USING fts5(title, keywords, text, tokenize='porter unicode61')"
            )
            self._index.executemany(
                "INSERT INTO passages (rowid, title, keywords, text) VALUES (?, ?, ?, ?)",
                [
                    (row, passage.title, " ".join(self.articles[passage.id].keywords), passage.text)
                    for row, passage in enumerate(self.passages)
                ],
            )

    def titled(self, text: str) -> Article | None:
        """The article whose title is all that the text says."""
        said = phrase_of(text)
        return self._by_title.get(said) if said else None

    def search(self, question: str) -> list[Passage]:
        """The best passage of each of the best articles."""
        ranked = self._ranked(search_terms(question))
        best: dict[str, Passage] = {}
        for passage, score in ranked:
            if score >= _WEAKEST * ranked[0][1]:
                best.setdefault(passage.id, passage)
        return list(best.values())

    def articles_with(self, term: str) -> frozenset[str]:
        return frozenset(passage.id for passage, _ in self._ranked([term]))

    def passage_for(self, article: str, question: str) -> Passage:
        """The part of a long article that has most to do with the question."""
        found = (passage for passage, _ in self._ranked(search_terms(question)) if passage.id == article)
        return next(found, self.opening_of(article))

    def opening_of(self, article: str) -> Passage:
        return self.articles[article].passages[0]

    def _ranked(self, terms: list[str]) -> list[tuple[Passage, float]]:
        """Terms hold only letters and digits, so quoting keeps them from being read as operators."""
        if not terms:
            return []
        with self._lock:
            rows = self._index.execute(_RANKED, [" OR ".join(f'"{term}"' for term in terms)]).fetchall()
        return [(self.passages[row], score) for row, score in rows]


def _names(articles: Mapping[str, Article], own: frozenset[str]) -> dict[str, frozenset[Phrase]]:
    """What each subject is called: its title and its keywords.

    A lender need not list every wording, so one word of those is a name too, if no other article's have it.
    """
    names = {name: {*map(phrase_of, (each.title, *each.keywords))} for name, each in articles.items()}
    uses = Counter(word for phrases in names.values() for word in {word for said in phrases for word in said})
    for name in own:
        names[name] |= {(word,) for said in names[name] for word in said if uses[word] == 1}
    return {name: frozenset(phrases) for name, phrases in names.items()}


def library_for(folder: Path | None) -> Library:
    """A lender's file replaces the packaged article of the same name. Changes apply at once."""
    return _indexed(list_files(folder) if folder else ())


@lru_cache(maxsize=2)
def _indexed(own: tuple[ArticleFile, ...]) -> Library:
    return Library(_packaged(), read_articles(own))


@cache
def _packaged() -> dict[str, Article]:
    return read_articles(list_files(Path(__file__).with_name("articles")))
