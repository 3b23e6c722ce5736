"""Each device's current parameters, and every change that led to them."""

import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from .database import Tables, atomic
from .records import Change, Parameters


class ParameterTables(Tables):
    def knows(self, device: str) -> bool:
        return bool(self.db.query("SELECT 1 FROM devices WHERE device = ?", device))

    @atomic
    def add_device(self, device: str, initial: Iterable[Change]) -> None:
        """Store a device's starting values, unless it has some already."""
        if self.db.execute("INSERT INTO devices VALUES (?) ON CONFLICT DO NOTHING RETURNING 1", device):
            self.apply(device, initial, "initial")

    def current(self, device: str) -> Parameters:
        found: Parameters = {}
        sql = "SELECT target, name, value FROM parameters WHERE device = ? ORDER BY position"
        for target, name, value in self.db.query(sql, device):
            found.setdefault(target, {})[name] = value
        return found

    def units(self, device: str) -> dict[str, str]:
        return dict(self.db.query("SELECT DISTINCT name, unit FROM parameters WHERE device = ?", device))

    @atomic
    def apply(
        self,
        device: str,
        changes: Iterable[Change],
        cause: str,
        run: str | None = None,
        step: int | None = None,
    ) -> None:
        """Give parameters their `new` values. History records what they really held, whatever `old` says."""
        for change in changes:
            key = (device, change.target, change.name)
            where = "WHERE device = ? AND target = ? AND name = ?"
            old = next(
                (value for (value,) in self.db.execute(f"SELECT value FROM parameters {where}", *key)), None
            )
            if old == change.new:
                continue
            ((position,),) = self.db.execute(
                "INSERT INTO history (device, target, name, old, new, unit, time, cause, run, step) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                *(*key, old, change.new, change.unit, time.time(), cause, run and int(run), step),
            )
            if change.new is None:
                self.db.execute(f"DELETE FROM parameters {where}", *key)
            else:
                self.db.execute(
                    "INSERT INTO parameters VALUES (?, ?, ?, ?, ?, ?) "
                    "ON CONFLICT (device, target, name) DO UPDATE SET value = excluded.value",
                    *(*key, change.new, change.unit, position),
                )

    def history(self, device: str, target: str | None = None, name: str | None = None) -> list[Change]:
        """Every change, oldest first, or just those of one target or parameter, in any letter case."""
        wanted = {column: text.lower() for column, text in (("target", target), ("name", name)) if text}
        where = "".join(f" AND LOWER({column}) = ?" for column in wanted)
        return self._history(f"device = ?{where}", device, *wanted.values())

    def of_run(self, run: str) -> list[Change]:
        return self._history("run = ?", int(run))

    def unseen(self, device: str, run: str) -> list[Change]:
        """What others have changed since the run last looked."""
        since = "id > (SELECT last_change FROM runs WHERE id = ?) AND (run IS NULL OR run != ?)"
        return self._history(f"device = ? AND {since}", device, int(run), int(run))

    def _history(self, where: str, *values: Any) -> list[Change]:
        columns = "target, name, old, new, unit, time, cause, CAST(run AS TEXT), step"
        return [
            Change(*row)
            for row in self.db.query(f"SELECT {columns} FROM history WHERE {where} ORDER BY id", *values)
        ]


def net(changes: Iterable[Change]) -> list[Change]:
    """One change for each parameter that ends other than it began, from its first value to its last."""
    found: dict[tuple[str, str], Change] = {}
    for change in changes:
        first = found.get((change.target, change.name), change)
        found[change.target, change.name] = replace(change, old=first.old)
    return [change for change in found.values() if change.old != change.new]


def undo(changes: Iterable[Change]) -> list[Change]:
    """The changes that bring back the values from before these."""
    return [replace(change, old=change.new, new=change.old) for change in net(changes)]
