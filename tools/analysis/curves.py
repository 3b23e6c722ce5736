"""A trace as real curves, ready to fit."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..results import Trace
from ..sweeps import Column
from ..units import show

Array = NDArray[Any]


def project(signal: Array) -> Array:
    """IQ points along the line on which they vary most, with the first above their mean."""
    if not np.iscomplexobj(signal):
        return signal.astype(float)
    centred = signal - signal.mean()
    unit = centred / (np.abs(centred).max() or 1)
    along = (centred * np.exp(-0.5j * np.angle(np.sum(unit**2)))).real
    return along if along[0] >= 0 else -along


@dataclass(frozen=True, eq=False)
class Curves:
    """One curve y(x) for each value of `group`, in order of group and then of x."""

    x: Array
    y: Array
    group: Array
    x_column: Column
    group_column: Column | None = None
    projected: bool = False

    @classmethod
    def of(cls, trace: Trace, columns: Mapping[str, Column], by: str = "") -> Self:
        """The signal against the first of `columns`, split by the column `by` if the trace has it."""
        name = next(iter(columns))
        x = trace.columns[name].astype(float)
        group = trace.columns.get(by, np.zeros(len(x)))
        order = np.lexsort((x, group))
        split = columns[by] if by in trace.columns else None
        y = project(trace.signal[order])
        return cls(x[order], y, group[order], columns[name], split, np.iscomplexobj(trace.signal))

    def where(self, keep: Array) -> Self:
        return replace(self, x=self.x[keep], y=self.y[keep], group=self.group[keep])

    @cached_property
    def groups(self) -> list[Any]:
        return np.unique(self.group).tolist()

    @cached_property
    def places(self) -> Array:
        """The distinct values of x."""
        return np.unique(self.x)

    @property
    def start(self) -> float:
        return float(self.places[0])

    @property
    def stop(self) -> float:
        return float(self.places[-1])

    @property
    def span(self) -> float:
        return self.stop - self.start or 1.0

    @cached_property
    def step(self) -> float:
        """The spacing over most of the window. A few points between the others do not change it."""
        gaps = np.sort(np.diff(self.places))
        return float(gaps[np.searchsorted(np.cumsum(gaps), self.span / 2)]) if len(gaps) else self.span

    def show(self, x: float) -> str:
        return show(x, self.x_column.unit, 3)
