"""A run's steps. Each is stored in stages, and storing a stage twice changes nothing."""

import json
import zlib
from collections.abc import Iterable
from typing import Any

from .database import Tables, atomic
from .errors import StoreError
from .parameters import ParameterTables
from .records import Change, Parameters, Step, Verdict

_CALL = ("kind", "path", "instruction", "experiment", "attempt", "arguments", "adjusted")


class StepTables(Tables):
    @atomic
    def add(self, run: str, steps: list[tuple[Step, Parameters, bytes]]) -> None:
        """Store steps with the parameters that they began from and their raw data, before any analysis."""
        for step, parameters, raw in steps:
            call = json.dumps({name: getattr(step, name) for name in _CALL})
            self.db.execute(
                "INSERT INTO steps (run, number, target, shots, device_seconds, call) "
                "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                *(int(run), step.number, step.target, step.shots, step.device_seconds, call),
            )
            self.db.execute(
                "INSERT INTO step_data (run, number, parameters, raw) "
                "VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                *(int(run), step.number, json.dumps(parameters), raw),
            )

    @atomic
    def judge(self, run: str, number: int, verdict: Verdict, plot: str | None, *, settled: bool) -> None:
        """Store a verdict, and its plot as JSON if given. Settling a success also stores its updates."""
        if not self.db.execute(
            "UPDATE steps SET verdict = ?, settled = ? "
            "WHERE run = ? AND number = ? AND settled = 0 RETURNING 1",
            *(json.dumps(vars(verdict), allow_nan=False), int(settled), int(run), number),
        ):
            return
        if plot is not None:
            sql = "UPDATE step_data SET plot = ? WHERE run = ? AND number = ?"
            self.db.execute(sql, zlib.compress(plot.encode(), 1), int(run), number)
        if settled and verdict.success and verdict.updates:
            ((device,),) = self.db.execute("SELECT device FROM runs WHERE id = ?", int(run))
            changes = (
                Change(target, name, None, value, verdict.units.get(name, ""))
                for target, values in verdict.updates.items()
                for name, value in values.items()
            )
            ParameterTables(self.db).apply(device, changes, "step", run, number)

    def between(self, run: str, first: int = 1, last: int = 2**31 - 1) -> list[Step]:
        return self._select("run = ? AND number BETWEEN ? AND ?", int(run), first, last)

    def of_targets(self, run: str, targets: Iterable[str], last: int) -> list[Step]:
        """The steps of some targets, up to a number."""
        where = "run = ? AND target = ? AND number <= ?"
        found = [step for target in targets for step in self._select(where, int(run), target, last)]
        return sorted(found, key=lambda step: step.number)

    def get(self, run: str, number: int) -> Step:
        for step in self.between(run, number, number):
            return step
        raise StoreError(f"Run {run} has no step {number}.")

    def data(self, run: str, number: int) -> tuple[Parameters, bytes]:
        """The parameters that a step began from, and its raw data."""
        sql = "SELECT parameters, raw FROM step_data WHERE run = ? AND number = ?"
        for parameters, raw in self.db.query(sql, int(run), number):
            return json.loads(parameters), bytes(raw)
        raise StoreError(f"Run {run} has no step {number}.")

    def plot(self, run: str, number: int) -> dict[str, Any] | None:
        sql = "SELECT plot FROM step_data WHERE run = ? AND number = ? AND plot IS NOT NULL"
        return next(
            (json.loads(zlib.decompress(plot)) for (plot,) in self.db.query(sql, int(run), number)), None
        )

    def _select(self, where: str, *values: Any) -> list[Step]:
        columns = "number, target, shots, device_seconds, call, verdict, settled"
        rows = self.db.query(f"SELECT {columns} FROM steps WHERE {where} ORDER BY number", *values)
        return [
            Step(
                number=number,
                target=target,
                shots=shots,
                device_seconds=seconds,
                verdict=Verdict(**json.loads(verdict)) if verdict else None,
                settled=bool(settled),
                **json.loads(call),
            )
            for number, target, shots, seconds, call, verdict, settled in rows
        ]
