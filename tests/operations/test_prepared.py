"""Statements that travel together keep their order, and stand or fall with their transaction."""

from contextlib import closing

import psycopg
import pytest
from sqlalchemy import Column, Integer, MetaData, String, Table, bindparam, exc, insert, select

from loandesk.domain.errors import Unavailable
from loandesk.settings import Settings
from loandesk.store.database import Database
from loandesk.store.prepared import MOST_AT_ONCE, Prepared

notes = Table("notes", MetaData(), Column("id", Integer, primary_key=True), Column("text", String))
ADD = Prepared(insert(notes))
ALL = Prepared(select(notes.c.id).order_by(notes.c.id))
TEXTS = Prepared(select(notes.c.text).where(notes.c.id.in_(bindparam("ids", expanding=True))))


@pytest.fixture(scope="module")
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def db(url):
    with closing(Database(Settings(database_url=url))) as db:
        with db.write() as conn:
            notes.drop(conn, checkfirst=True)
            notes.create(conn)
        yield db


def stored(db):
    return [id_ for (id_,) in db.glance(ALL.rows)]


def hang_up_on_all(url):
    with psycopg.connect(url, autocommit=True) as conn:
        conn.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )


def test_every_later_statement_sees_what_was_sent(db):
    odd, many = "'); -- %s $1 :id \\x é" * 100_000, range(3, 4 + MOST_AT_ONCE)
    with db.write() as conn:
        ADD.send(conn, {"id": 1, "text": odd})
        assert conn.scalars(select(notes.c.id)).all() == [1]
        ADD.send(conn, {"id": 2, "text": None})
        assert [list(TEXTS.rows(conn, {"ids": [id_]})[0]) for id_ in (1, 2)] == [[odd], [None]]
        ADD.send(conn, *({"id": id_} for id_ in many))
        assert [len(TEXTS.rows(conn, {"ids": ids})) for ids in ([], [1, 3])] == [0, 2]

    assert stored(db) == [1, 2, *many]


def test_a_write_that_fails_with_the_commit_undoes_the_others_and_shows_no_value(db):
    with pytest.raises(exc.IntegrityError) as failed, db.write() as conn:
        ADD.send(conn, {"id": 1, "text": "private"}, {"id": 1, "text": "private"})

    assert "private" not in str(failed.value)
    assert stored(db) == []
    with db.write() as conn:
        ADD.send(conn, {"id": 2, "text": ""})
    assert stored(db) == [2]


@pytest.mark.parametrize("is_sent", [False, True])
def test_nothing_of_an_abandoned_transaction_reaches_the_next(db, is_sent):
    def abandon():
        with db.write() as conn:
            ADD.send(conn, {"id": 1})
            assert not is_sent or ALL.rows(conn)
            raise LookupError

    with pytest.raises(LookupError):
        abandon()
    with db.write() as conn:
        ADD.send(conn, {"id": 2})

    assert stored(db) == [2]


def test_a_lost_connection_fails_its_transaction_and_is_replaced_unnoticed_in_the_pool(db, url):
    def lose_it():
        with db.write() as conn:
            ADD.send(conn, {"id": 1})
            hang_up_on_all(url)

    with pytest.raises(Unavailable):
        lose_it()
    assert stored(db) == []
    hang_up_on_all(url)
    assert stored(db) == []
    hang_up_on_all(url)
    with db.write() as conn:
        ADD.send(conn, {"id": 2})
    assert stored(db) == [2]
