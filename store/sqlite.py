"""A store in a folder: one SQLite file, and a lock file for each device."""

import hashlib
import os
import sqlite3
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .database import Database, T
from .errors import StoreError

BUSY_SECONDS = 30  # another process's transaction takes milliseconds, unless its disk is struggling


class FileLock:
    def __init__(self, path: Path) -> None:
        import filelock  # it loads asyncio, which reading commands can do without

        self._timeout = filelock.Timeout
        self._lock = filelock.FileLock(path, thread_local=False)

    def acquire(self, timeout: float) -> bool:
        try:
            self._lock.acquire(timeout, poll_interval=0.02)
        except self._timeout:
            return False
        except OSError as error:
            raise StoreError(f"Cannot use the lock {self._lock.lock_file}: {error.strerror}.") from None
        return True

    def release(self) -> None:
        self._lock.release()


class SQLite(Database):
    serial = "INTEGER PRIMARY KEY"

    def __init__(self, home: Path) -> None:
        super().__init__()
        self._home = home
        file = home / "store.sqlite"
        self.name = str(file)
        with self._clear_errors():
            (home / "locks").mkdir(parents=True, exist_ok=True)
            # SQLite would take it for a new store, and a run would begin from the initial parameters.
            if (home / "checkpoints.sqlite").exists() and file.exists() and not file.stat().st_size:
                raise sqlite3.DatabaseError("the file is empty")
            # Even a reader makes a log beside the file, unless it is told that nobody is writing.
            archived = not os.access(home, os.W_OK) and not Path(f"{self.name}-wal").exists()
            self._connection = sqlite3.connect(
                f"{file.as_uri()}?immutable={int(archived)}",
                timeout=BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
            # Closing folds the write-ahead log into the file, so that a copy of that file alone is whole.
            weakref.finalize(self, self._connection.close)
            if not archived and self.execute("PRAGMA journal_mode") != [("wal",)]:
                # SQLite does not wait its turn for this switch, so processes that make a home together must.
                turn = self.lock("")
                turn.acquire(BUSY_SECONDS)
                self.execute("PRAGMA journal_mode = WAL")  # readers and the writer do not block each other
                turn.release()

    def execute(self, sql: str, *values: Any) -> list[tuple[Any, ...]]:
        return self._connection.execute(sql, values).fetchall()

    def tables(self) -> set[str]:
        return {name for (name,) in self.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}

    def lock(self, device: str) -> FileLock:
        return FileLock(self._home / "locks" / hashlib.sha256(device.encode()).hexdigest()[:16])

    def close(self) -> None:
        self._connection.close()

    def _transact(self, work: Callable[[], T], writes: bool) -> T:
        with self._clear_errors(), self._connection:
            self.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            return work()

    @contextmanager
    def _clear_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise
        except (sqlite3.OperationalError, OSError) as error:
            raise StoreError(f"Cannot use the store {self.name}: {error}. Nothing stored is lost.") from error
        except sqlite3.DatabaseError as error:
            raise StoreError(
                f"The store {self.name} is damaged: {error}. It was left as it is. "
                "Restore it from a backup, or use another --home."
            ) from error
