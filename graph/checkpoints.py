"""LangGraph's own checkpointers, in the same place as the store."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, cast

from langgraph.checkpoint.base import BaseCheckpointSaver

from ..store import Store, StoreError
from ..store.sqlite import BUSY_SECONDS, SQLite

if TYPE_CHECKING:
    from ..store.postgres import PostgreSQL


def checkpoints_of(store: Store) -> AbstractContextManager[BaseCheckpointSaver]:
    if isinstance(store.db, SQLite):
        return _in_file(store.home / "checkpoints.sqlite")
    return _on_server(cast("PostgreSQL", store.db))


@contextmanager
def _in_file(path: Path) -> Iterator[BaseCheckpointSaver]:
    from langgraph.checkpoint.sqlite import SqliteSaver

    try:
        with closing(sqlite3.connect(path, check_same_thread=False, timeout=BUSY_SECONDS)) as connection:
            yield SqliteSaver(connection)
    except sqlite3.Error as error:
        advice = (
            ""
            if isinstance(error, sqlite3.OperationalError)
            else " Delete that file: runs resume without it."
        )
        raise StoreError(
            f"Cannot use the checkpoints in {path}: {error}. Nothing stored is lost.{advice}"
        ) from error


@contextmanager
def _on_server(database: "PostgreSQL") -> Iterator[BaseCheckpointSaver]:
    import psycopg
    from langgraph.checkpoint.postgres import PostgresSaver
    from psycopg.rows import DictRow, dict_row
    from psycopg_pool import ConnectionPool
    from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_fixed

    from ..store.postgres import through_outages

    class PatientSaver(PostgresSaver):
        """Each of these is safe to repeat."""

        get_tuple = through_outages.wraps(PostgresSaver.get_tuple)
        put = through_outages.wraps(PostgresSaver.put)
        put_writes = through_outages.wraps(PostgresSaver.put_writes)

    options = {"autocommit": True, "row_factory": dict_row, "connect_timeout": 10}
    try:
        with ConnectionPool[psycopg.Connection[DictRow]](database.url, min_size=1, kwargs=options) as pool:
            saver = PatientSaver(pool)
            # Two machines may both find LangGraph's tables missing. The slower one then looks again.
            racing = retry_if_exception_type(psycopg.DatabaseError)
            retry(retry=racing, stop=stop_after_attempt(10), wait=wait_fixed(0.5), reraise=True)(
                saver.setup
            )()
            yield saver
    except psycopg.OperationalError as error:
        raise database.failure(error) from None
