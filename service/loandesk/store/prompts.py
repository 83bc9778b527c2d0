"""Every version of a prompt that a job has had in force."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import Connection, select

from loandesk.domain.values import now
from loandesk.llm.prompts import Prompt
from loandesk.store.database import upsert
from loandesk.store.rows import all_rows, columns_of
from loandesk.store.tables import prompts


class PromptRow(NamedTuple):
    name: str
    hash: str
    text: str


def keep(conn: Connection, in_force: Iterable[Prompt]) -> None:
    loaded_at = now()
    rows = [
        {"name": prompt.name, "hash": prompt.hash, "text": prompt.text, "last_loaded_at": loaded_at}
        for prompt in sorted(in_force, key=lambda prompt: prompt.name)
    ]
    statement = upsert(conn, prompts)
    again = {"last_loaded_at": statement.excluded.last_loaded_at}
    conn.execute(statement.on_conflict_do_update(index_elements=["name", "hash"], set_=again), rows)


def by_hashes(conn: Connection, hashes: Collection[str]) -> list[PromptRow]:
    return all_rows(
        PromptRow, conn.execute(select(*columns_of(PromptRow, prompts)).where(prompts.c.hash.in_(hashes)))
    )


def last_loaded(conn: Connection, name: str) -> str | None:
    query = select(prompts.c.text).where(prompts.c.name == name).order_by(prompts.c.last_loaded_at.desc())
    text: str | None = conn.scalar(query.limit(1))
    return text
