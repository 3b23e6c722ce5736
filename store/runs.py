"""Runs: their plans, their status, what they used, and the questions that they put to people."""

import json
import time
from typing import Any

from .database import Tables, atomic
from .errors import StoreError
from .records import Heading, Outcome, Parameters

_LAST_CHANGE = "(SELECT COALESCE(MAX(id), 0) FROM history)"


class RunTables(Tables):
    @atomic
    def add(self, device: str, title: str, holder: str, plan: str, setup: dict[str, Any]) -> str:
        """Begin a run. The caller holds the device."""
        self._mark_interrupted(device)
        ((run,),) = self.db.execute(
            "INSERT INTO runs (device, number, title, status, holder, started, last_change) VALUES (?, "
            "(SELECT COALESCE(MAX(number), 0) + 1 FROM runs WHERE device = ?), "
            f"?, 'running', ?, ?, {_LAST_CHANGE}) RETURNING id",
            *(device, device, title, holder, time.time()),
        )
        self.db.execute(
            "INSERT INTO run_details (run, plan, setup) VALUES (?, ?, ?)", run, plan, json.dumps(setup)
        )
        return str(run)

    @atomic
    def reopen(self, run: str, holder: str) -> None:
        """Take a run up again. The caller holds the device."""
        self._mark_interrupted(self.heading(run).device)
        sql = "UPDATE runs SET status = 'running', holder = ?, request = '', outcome = '{}' WHERE id = ?"
        self.db.execute(sql, holder, int(run))
        self.db.execute("UPDATE run_details SET parameters = NULL, truth = NULL WHERE run = ?", int(run))

    def _mark_interrupted(self, device: str) -> None:
        self.db.execute(
            "UPDATE runs SET status = 'interrupted' WHERE device = ? AND status = 'running'", device
        )

    def set_status(self, run: str, status: str, outcome: Outcome) -> None:
        sql = "UPDATE runs SET status = ?, outcome = ? WHERE id = ?"
        self.db.write(sql, status, json.dumps(vars(outcome)), int(run))

    def set_wall_seconds(self, run: str, seconds: float) -> None:
        self.db.write("UPDATE runs SET wall_seconds = ? WHERE id = ?", seconds, int(run))

    def set_results(self, run: str, parameters: Parameters, truth: dict[str, Any] | None) -> None:
        sql = "UPDATE run_details SET parameters = ?, truth = ? WHERE run = ?"
        self.db.write(sql, json.dumps(parameters), json.dumps(truth), int(run))

    def accept_changes(self, run: str) -> None:
        """Note that the run knows of every parameter change so far."""
        self.db.write(f"UPDATE runs SET last_change = {_LAST_CHANGE} WHERE id = ?", int(run))

    def set_request(self, run: str, request: str) -> None:
        """A pause does not take back a stop."""
        self.db.write("UPDATE runs SET request = ? WHERE id = ? AND request != 'stop'", request, int(run))

    def request(self, run: str) -> str:
        return self.db.query("SELECT request FROM runs WHERE id = ?", int(run))[0][0]

    def heading(self, run: str) -> Heading:
        if run.isascii() and run.isdecimal() and len(run) < 18:
            for heading in self._select("WHERE id = ?", int(run)):
                return heading
        raise StoreError(f"There is no run {run} in {self.db.name}. `tunegraph runs` lists them.")

    def headings(self) -> list[Heading]:
        return self._select("ORDER BY id DESC")

    def running(self, device: str) -> Heading | None:
        return next(iter(self._select("WHERE device = ? AND status = 'running'", device)), None)

    def _select(self, clause: str, *values: Any) -> list[Heading]:
        columns = "id, device, number, title, status, holder, started, wall_seconds, outcome"
        return [
            Heading(
                str(run), device, number, title, status, holder, started, wall, Outcome(**json.loads(outcome))
            )
            for run, device, number, title, status, holder, started, wall, outcome in self.db.query(
                f"SELECT {columns} FROM runs {clause}", *values
            )
        ]

    def details(self, run: str) -> dict[str, Any]:
        """The run's `plan` and `setup`, and the `parameters` and `truth` that it left, if it has left any."""
        names = ("plan", "setup", "parameters", "truth")
        (row,) = self.db.query(f"SELECT {', '.join(names)} FROM run_details WHERE run = ?", int(run))
        return {name: json.loads(text or "null") for name, text in zip(names, row, strict=True)}

    def add_model_call(
        self, run: str, role: str, input_tokens: int, output_tokens: int, cost: float | None
    ) -> None:
        self.db.write(
            "INSERT INTO model_calls VALUES (?, ?, ?, ?, ?)",
            int(run),
            role,
            input_tokens,
            output_tokens,
            cost,
        )

    def usage(self, run: str) -> dict[str, Any]:
        sql = "SELECT role, input_tokens, output_tokens, cost_usd FROM model_calls WHERE run = ?"
        calls = self.db.query(sql, int(run))
        sql = "SELECT COALESCE(SUM(shots), 0), COALESCE(SUM(device_seconds), 0) FROM steps WHERE run = ?"
        ((shots, seconds),) = self.db.query(sql, int(run))
        # Rounding keeps the sum the same in whatever order the database adds it up.
        usage = model_usage(calls) | {"shots": int(shots), "device_seconds": round(float(seconds), 6)}
        if calls:
            roles = sorted({call[0] for call in calls})
            usage["roles"] = {
                role: model_usage([call for call in calls if call[0] == role]) for role in roles
            }
        return usage

    def question(self, run: str, question: str) -> tuple[int | None, dict[str, Any] | None]:
        """The position at which a question was last put, and its answer."""
        sql = "SELECT position, answer FROM questions WHERE run = ? AND id = ?"
        rows = self.db.query(sql, int(run), question)
        return next(((position, json.loads(answer or "null")) for position, answer in rows), (None, None))

    def pose(self, run: str, question: str, position: int) -> None:
        self.db.write(
            "INSERT INTO questions VALUES (?, ?, ?, NULL) "
            "ON CONFLICT (run, id) DO UPDATE SET position = excluded.position, answer = NULL",
            *(int(run), question, position),
        )

    def answer(self, run: str, question: str, answer: dict[str, Any]) -> None:
        sql = "UPDATE questions SET answer = ? WHERE run = ? AND id = ?"
        self.db.write(sql, json.dumps(answer), int(run), question)


def model_usage(calls: list[tuple[Any, ...]]) -> dict[str, Any]:
    """The sum of calls, each given as its role, input tokens, output tokens and cost."""
    costs = [call[3] for call in calls]
    return {
        "model_calls": len(calls),
        "input_tokens": sum(call[1] for call in calls),
        "output_tokens": sum(call[2] for call in calls),
        "cost_usd": None if None in costs else sum(costs, 0.0),
    }
