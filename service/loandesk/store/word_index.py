"""Finds cases by the beginnings of their words.

PostgreSQL's guess at how many words have one beginning can be out a thousandfold either way.
So each query here leaves it only one way to join.
"""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Select, Subquery, false, func, intersect, select, true

from loandesk.store.database import is_postgres
from loandesk.store.tables import case_words, cases

_LAST_CHARACTER = "\U0010ffff"


def ids_with(word: str) -> Select[Any]:
    """A case comes once for each of its words that begins so."""
    stored = case_words.c.word
    return select(case_words.c.applicant_id).where(stored >= word, stored < word + _LAST_CHARACTER)


def among(conn: Connection, matches: Select[Any], words: Sequence[str]) -> Select[Any]:
    """Narrows a query of cases to those with one word or two. Only those are fetched, each by its id."""
    ids = ids_with(*words).subquery() if len(words) == 1 else _ids_with_both(conn, *words)
    is_listed = cases.c.id == ids.c.applicant_id
    if not is_postgres(conn):
        return matches.join_from(ids, cases, is_listed)
    each = matches.where(is_listed).limit(1).lateral()
    return select(each).join_from(ids, each, true())


def _ids_with_both(conn: Connection, word: str, other: str) -> Subquery:
    if not is_postgres(conn):
        return intersect(ids_with(word), ids_with(other)).subquery()
    # Quicker than INTERSECT. An inner join might read all of one list for each entry of the other.
    first, second = ids_with(word).subquery(), ids_with(other).subquery()
    same = first.c.applicant_id == second.c.applicant_id
    return select(first).join(second, same, full=True).where(func.coalesce(same, false())).subquery()
