"""What the store needs of a database, and the format version that guards its tables."""

import functools
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from .errors import StoreError

FORMAT_VERSION = 1

P = ParamSpec("P")
T = TypeVar("T")


class Lock(Protocol):
    """A device's lock. It is freed when the process that holds it dies."""

    def acquire(self, timeout: float) -> bool: ...

    def release(self) -> None: ...


class Database(ABC):
    """One connection, which threads take turns on."""

    name: str
    """Where it is, fit to be shown: without a password."""
    serial: str
    """The column type of a primary key that counts up."""

    def __init__(self) -> None:
        self._turn = threading.RLock()
        self._inside = False

    @abstractmethod
    def execute(self, sql: str, *values: Any) -> list[tuple[Any, ...]]:
        """Run one statement, with ? for each value, inside `transaction`."""

    @abstractmethod
    def tables(self) -> set[str]: ...

    @abstractmethod
    def lock(self, device: str) -> Lock: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _transact(self, work: Callable[[], T], writes: bool) -> T:
        """Do all of the work or none of it, and turn the driver's errors into `StoreError`."""

    def transaction(self, work: Callable[[], T], *, writes: bool = True) -> T:
        """Do the work atomically. Inside another transaction it becomes part of that one."""
        with self._turn:
            if self._inside:
                return work()
            try:
                self._inside = True
                return self._transact(work, writes)
            finally:
                self._inside = False

    def query(self, sql: str, *values: Any) -> list[tuple[Any, ...]]:
        return self.transaction(lambda: self.execute(sql, *values), writes=False)

    def write(self, sql: str, *values: Any) -> list[tuple[Any, ...]]:
        return self.transaction(lambda: self.execute(sql, *values))

    def prepare(self) -> None:
        """Make the tables of a new store, and refuse one whose format this version does not know."""
        if "format" not in self.transaction(self.tables, writes=False):
            self.transaction(self._create)
        versions = [version for (version,) in self.query("SELECT version FROM format")]
        if len(versions) != 1 or not isinstance(versions[0], int) or versions[0] < 1:
            raise StoreError(f"The store {self.name} is damaged: it has no format version.")
        if versions[0] > FORMAT_VERSION:
            raise StoreError(
                f"The store {self.name} has format {versions[0]}, newer than the format {FORMAT_VERSION} "
                "that this tunegraph reads. Upgrade tunegraph. The store was not changed."
            )

    def _create(self) -> None:
        if "format" in self.tables():  # another process came first
            return
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        for statement in schema.replace("{serial}", self.serial).split(";"):
            self.execute(statement)
        self.execute("CREATE TABLE format (version INTEGER NOT NULL)")
        self.execute("INSERT INTO format VALUES (?)", FORMAT_VERSION)


class Tables:
    """A group of tables and the operations on them."""

    def __init__(self, database: Database) -> None:
        self.db = database


Group = TypeVar("Group", bound=Tables)


def atomic(method: Callable[Concatenate[Group, P], T]) -> Callable[Concatenate[Group, P], T]:
    """Make a method one transaction. It may run again if the connection is lost, so it must allow that."""

    @functools.wraps(method)
    def wrapper(self: Group, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.db.transaction(lambda: method(self, *args, **kwargs))

    return wrapper
