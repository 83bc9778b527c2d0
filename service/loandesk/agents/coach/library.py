"""The library: the packaged articles and a lender's own, ranked by SQLite's full-text search."""

import sqlite3
import threading
import weakref
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from loandesk.agents.coach.article_files import Article, ArticleFile, list_files, read_articles
from loandesk.reading.coach.material import Passage, search_terms

MAX_RESULTS = 3
_WEAKEST = 0.5  # of the best match's score; weaker matches share only a stray word with the question
_RANKED = """
    SELECT rowid, -bm25(passages, 6.0, 4.0, 1.0) AS score FROM passages
    WHERE passages MATCH ? ORDER BY score DESC, rowid LIMIT 200
"""


class Library:
    def __init__(self, articles: Iterable[Article]) -> None:
        rows = [(passage, article.keywords) for article in articles for passage in article.passages]
        self.passages = tuple(passage for passage, _ in rows)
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
                    (row, passage.title, keywords, passage.text)
                    for row, (passage, keywords) in enumerate(rows)
                ],
            )

    def search(self, question: str) -> list[Passage]:
        """The best passage of each of the best articles."""
        terms = _quoted_terms(question)
        ranked = self._ranked(" OR ".join(terms)) if terms else []
        best: dict[str, Passage] = {}
        for row, score in ranked:
            if score >= _WEAKEST * ranked[0][1]:
                best.setdefault(self.passages[row].id, self.passages[row])
        return list(best.values())[:MAX_RESULTS]

    def is_about(self, question: str) -> bool:
        """Whether one passage has every telling word, and one of them in its title or keywords."""
        terms = _quoted_terms(question)
        query = f"{' AND '.join(terms)} AND {{title keywords}}: ({' OR '.join(terms)})"
        return bool(terms and self._ranked(query))

    def opening_of(self, article: str) -> Passage:
        return next(passage for passage in self.passages if passage.id == article)

    def _ranked(self, query: str) -> list[tuple[int, float]]:
        with self._lock:
            return self._index.execute(_RANKED, (query,)).fetchall()


def _quoted_terms(question: str) -> list[str]:
    """Terms hold only letters and digits, so quoting keeps them from being read as operators."""
    return [f'"{term}"' for term in search_terms(question)]


def library_for(folder: Path | None) -> Library:
    """A lender's file replaces the packaged article of the same name. Changes apply at once."""
    return _indexed(list_files(folder) if folder else ())


@lru_cache(maxsize=2)
def _indexed(own: tuple[ArticleFile, ...]) -> Library:
    return Library((_packaged() | read_articles(own)).values())


@cache
def _packaged() -> dict[str, Article]:
    return read_articles(list_files(Path(__file__).with_name("articles")))
