"""A store in PostgreSQL, which several machines share.

Device locks are advisory locks on the very connection that writes. A process that has lost its connection
must win its locks back before it can write again, so two machines never both write for one device.
"""

import hashlib
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, LiteralString, cast

import psycopg
from psycopg.conninfo import conninfo_to_dict
from tenacity import Retrying, retry_if_exception, stop_after_delay, wait_fixed

from .database import Database, T
from .errors import DeviceBusy, StoreError

OUTAGE_SECONDS = 120  # how long a run waits for the server to come back
HEARTBEAT_SECONDS = 0.5
GRACE_SECONDS = 2.0  # after a restart, for the holders' heartbeats to take their locks back
# The server notices within a minute that a holder's machine has gone, and frees its device.
_KEEP_ALIVE = "SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 10; SET tcp_keepalives_count = 3"


def is_outage(error: BaseException) -> bool:
    """A lost connection or a server that is restarting, as opposed to, say, a full disk."""
    return isinstance(error, psycopg.OperationalError) and (error.sqlstate or "08").startswith(("08", "57P"))


through_outages = Retrying(
    retry=retry_if_exception(is_outage),
    stop=stop_after_delay(OUTAGE_SECONDS),
    wait=wait_fixed(0.2),
    reraise=True,
)


class PostgreSQL(Database):
    serial = "BIGSERIAL PRIMARY KEY"

    def __init__(self, url: str) -> None:
        super().__init__()
        self.name = _without_password(url)
        self.url = url
        self.held: dict[int, str] = {}
        try:
            self._connection = self._connect()
        except psycopg.Error as error:
            raise self.failure(error) from None

    def execute(self, sql: str, *values: Any) -> list[tuple[Any, ...]]:
        cursor = self._connection.execute(cast(LiteralString, sql.replace("?", "%s")), values)
        return cursor.fetchall() if cursor.description else []

    def tables(self) -> set[str]:
        self.execute("SELECT pg_advisory_xact_lock(0)")  # so that only one machine makes them
        return {
            name
            for (name,) in self.execute("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")
        }

    def lock(self, device: str) -> "AdvisoryLock":
        return AdvisoryLock(self, device)

    def unlock(self, key: int) -> None:
        with self._turn, suppress(psycopg.OperationalError):  # a lost connection has freed it already
            del self.held[key]
            self.execute("SELECT pg_advisory_unlock(?)", key)

    def close(self) -> None:
        self._connection.close()

    def failure(self, error: psycopg.Error) -> StoreError:
        cause = str(error).partition("\n")[0]
        return StoreError(f"Cannot use the store {self.name}: {cause}. Nothing stored is lost.")

    def _connect(self) -> psycopg.Connection:
        connection = psycopg.connect(self.url, autocommit=True, connect_timeout=10, tcp_user_timeout=30_000)
        connection.execute(_KEEP_ALIVE)
        for key, device in self.held.items():
            if connection.execute("SELECT pg_try_advisory_lock(%s)", (key,)).fetchone() != (True,):
                connection.close()
                raise DeviceBusy(
                    f"The connection to {self.name} was lost, and another run has taken {device}."
                )
        return connection

    def _transact(self, work: Callable[[], T], writes: bool) -> T:
        def attempt() -> T:
            if self._connection.closed:
                self._connection = self._connect()
            with self._connection.transaction():
                return work()

        try:
            return through_outages(attempt)
        except (
            psycopg.OperationalError,
            psycopg.InternalError,
            psycopg.errors.InsufficientPrivilege,
        ) as error:
            raise self.failure(error) from None


class AdvisoryLock:
    def __init__(self, database: PostgreSQL, device: str) -> None:
        self._db, self._device = database, device
        self._key = int.from_bytes(hashlib.sha256(device.encode()).digest()[:8], signed=True)
        self._released = threading.Event()

    def acquire(self, timeout: float) -> bool:
        ((age,),) = self._db.query(
            "SELECT EXTRACT(EPOCH FROM clock_timestamp() - pg_postmaster_start_time())"
        )
        time.sleep(max(GRACE_SECONDS - float(age), 0))
        deadline = time.monotonic() + timeout
        while not self._db.transaction(self._try):
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.02)
        threading.Thread(target=self._beat, daemon=True).start()
        return True

    def _try(self) -> bool:
        # PostgreSQL would grant a connection the same lock twice.
        if (
            self._key in self._db.held
            or not self._db.execute("SELECT pg_try_advisory_lock(?)", self._key)[0][0]
        ):
            return False
        self._db.held[self._key] = self._device
        return True

    def _beat(self) -> None:
        """Notice a restart, and so take the lock back, even while an instrument keeps the run waiting."""
        with suppress(StoreError):  # the run meets the same error when it next uses the store
            while not self._released.wait(HEARTBEAT_SECONDS):
                self._db.query("SELECT 1")

    def release(self) -> None:
        self._released.set()
        self._db.unlock(self._key)


def _without_password(url: str) -> str:
    try:
        parts = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    except psycopg.Error:  # its message quotes the address
        parts = {}
    name = f"{parts.get('host', 'localhost')}:{parts.get('port', '5432')}/{parts.get('dbname', '')}"
    # A password with a bare @ or / in it ends up in the other parts, which error messages show.
    if not parts or "@" in name:
        raise StoreError(
            "store.url must look like postgresql://user@host/database, "
            "with any @ or / in a password percent-encoded."
        )
    return f"postgresql://{name}"
