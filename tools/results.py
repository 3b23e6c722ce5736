"""Measured data, and what an analysis makes of them."""

import io
import json
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .plots import Plot


@dataclass(frozen=True, eq=False)
class Trace:
    """A table of raw data with one row per point, or per shot where shots are kept apart."""

    columns: dict[str, NDArray[Any]]
    """What was swept, in SI units, such as `delay`."""
    signal: NDArray[Any]
    """I + iQ, or one real number, for each row."""
    units: dict[str, str] = field(default_factory=dict)
    notes: dict[str, Any] = field(default_factory=dict)
    """Plain JSON that the analysis needs beside the table, such as the drive frequency."""

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        header = json.dumps({"units": self.units, "notes": self.notes})
        arrays = {f"column.{name}": column for name, column in self.columns.items()}
        np.savez_compressed(buffer, allow_pickle=False, header=header, signal=self.signal, **arrays)
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with np.load(io.BytesIO(data)) as arrays:
            names = [name for name in arrays if name.startswith("column.")]
            columns = {name.removeprefix("column."): arrays[name] for name in names}
            return cls(columns, arrays["signal"], **json.loads(arrays["header"].item()))


@dataclass(frozen=True)
class Value:
    """A measured number in SI units, with its standard error."""

    value: float
    stderr: float = 0.0


@dataclass(frozen=True)
class Check:
    """One named test of a result."""

    name: str
    passed: bool
    reason: str
    """What was found, with its numbers, in a sentence that holds whether it passed or not."""
    diagnosis: str = ""
    """The name of the failure, in snake case, such as `no_signal` or `window_too_short`."""
    suggestion: dict[str, Any] = field(default_factory=dict)
    """Arguments that a retry should change. None unsets one, so that its default applies."""
    final: bool = False
    """Whether a failure is certain to repeat, so that a retry would only waste time."""


@dataclass(frozen=True)
class Analysis:
    """Values, the checks on them and the plot. With no checks, nothing can judge it: a person must."""

    values: dict[str, Value]
    checks: list[Check]
    plot: Plot

    @property
    def failure(self) -> Check | None:
        """The first check that failed, which gives the diagnosis and the suggestion."""
        return next((check for check in self.checks if not check.passed), None)

    @property
    def success(self) -> bool:
        return bool(self.checks) and self.failure is None
