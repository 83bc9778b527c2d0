"""Sends PostgreSQL several statements in one round trip, through libpq's pipeline mode."""

import select
from collections.abc import Sequence
from typing import Any

import psycopg
from psycopg import pq
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq.abc import PGresult

_FAILED = (pq.ExecStatus.FATAL_ERROR, pq.ExecStatus.BAD_RESPONSE)


class Pipeline:
    """One for each connection. It raises psycopg's errors."""

    def __init__(self, connection: psycopg.Connection[Any], is_behind_pooler: bool) -> None:
        # With statements of its own, psycopg would answer a rollback by dropping all, ours too.
        connection.prepare_threshold = None
        self.is_behind_pooler = is_behind_pooler
        self.waiting: list[tuple[bytes, Sequence[Any]]] = []
        self._connection, self._transformer = connection, Transformer(connection)
        self._names: dict[bytes, bytes] = {}  # of the statements that the server has prepared

    def flush(self) -> list[tuple[Any, ...]]:
        """Runs what is waiting, and gives the last statement's rows. An error stops the rest."""
        waiting, self.waiting = self.waiting, []
        dump = self._transformer.dump_sequence
        statements = [(sql, dump(values, [PyFormat.TEXT] * len(values))) for sql, values in waiting]
        with self._connection.lock:
            last = self._exchange(statements)
        if not last.ntuples:
            return []
        self._transformer.set_pgresult(last)
        return self._transformer.load_rows(0, last.ntuples, tuple)

    def _exchange(self, statements: Sequence[tuple[bytes, Any]]) -> PGresult:
        wire, results = self._connection.pgconn, list[PGresult]()
        try:
            wire.enter_pipeline_mode()
            prepared_at = self._send(statements)
            self._receive(results)
            wire.exit_pipeline_mode()
        except BaseException as error:
            self._connection.close()  # nobody knows how far it got
            if not (isinstance(error, psycopg.Error) and any(each.status in _FAILED for each in results)):
                raise
        else:
            for place, (sql, name) in prepared_at.items():
                if results[place].status == pq.ExecStatus.COMMAND_OK:
                    self._names[sql] = name
        for result in results:
            if result.status in _FAILED:  # also the server's last words, which say why it hung up
                raise psycopg.errors.error_from_result(result)
        return results[-1]

    def _send(self, statements: Sequence[tuple[bytes, Any]]) -> dict[int, tuple[bytes, bytes]]:
        """Gives each statement that it asked to have prepared, and its name, by the place of that answer."""
        wire, names, prepared_at = self._connection.pgconn, self._names, dict[int, tuple[bytes, bytes]]()
        for place, (sql, values) in enumerate(statements):
            if self.is_behind_pooler:  # each transaction may get another session, which others use too
                wire.send_query_params(sql, values)
                continue
            if sql not in names:
                names = names | {sql: b"loandesk_%d" % len(names)}
                prepared_at[place + len(prepared_at)] = sql, names[sql]
                wire.send_prepare(names[sql], sql)
            wire.send_query_prepared(names[sql], values)
        wire.pipeline_sync()
        return prepared_at

    def _receive(self, results: list[PGresult]) -> None:
        wire = self._connection.pgconn
        while wire.flush():
            self._wait(select.POLLIN | select.POLLOUT)
        while True:
            while wire.is_busy():
                self._wait(select.POLLIN)
            if (result := wire.get_result()) is None:  # between two statements
                if wire.status != pq.ConnStatus.OK:
                    raise psycopg.OperationalError("the connection is lost")
            elif result.status == pq.ExecStatus.PIPELINE_SYNC:
                return
            else:
                results.append(result)

    def _wait(self, events: int) -> None:
        poll = select.poll()
        poll.register(self._connection.pgconn.socket, events)
        poll.poll()
        self._connection.pgconn.consume_input()
