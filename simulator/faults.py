"""Faults that a user can switch on, for every qubit ("drift") or for one ("drift:Q3")."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from ..tools.chip import Chip, natural_order
from ..tools.errors import InputError
from .device import Transmon

_DRIFT_RANGE = 300e3
_DRIFT_PERIOD = 3 * 3600

FAULTS: dict[str, Callable[[Transmon, float], Transmon]] = {
    "drift": lambda qubit, clock: replace(
        qubit, frequency=qubit.frequency + _DRIFT_RANGE * math.sin(math.tau * clock / _DRIFT_PERIOD)
    ),
    "charge_beating": lambda qubit, _: replace(qubit, parity_shift=150e3),
    "t1_defect": lambda qubit, _: replace(qubit, t1=qubit.t1 / 10),
    "thermal": lambda qubit, _: replace(qubit, thermal_population=0.05),
    "poor_readout": lambda qubit, _: replace(qubit, resonator=replace(qubit.resonator, efficiency=0.005)),
    "dead": lambda qubit, _: replace(qubit, line=replace(qubit.line, gain=0.0)),
    "compression": lambda qubit, _: replace(qubit, line=replace(qubit.line, compression=0.15)),
    "ripple": lambda qubit, _: replace(qubit, resonator=replace(qubit.resonator, ripple=0.2)),
}
"""What each fault makes of a transmon, at a time in device seconds."""


@dataclass(frozen=True)
class Faults:
    labels: frozenset[str]

    @classmethod
    def parse(cls, faults: Iterable[str], chip: Chip) -> "Faults":
        labels = set()
        for fault in [faults] if isinstance(faults, str) else faults:
            name, colon, qubit = (part.strip() for part in str(fault).partition(":"))
            name = name.lower().replace("-", "_").replace(" ", "_")
            if name not in FAULTS or (colon and not qubit):
                raise InputError(
                    f"There is no fault {fault!r}. Use one of {', '.join(FAULTS)}, alone or as in dead:Q1."
                )
            labels.add(f"{name}:{chip.qubit(qubit)}" if qubit else name)
        return cls(frozenset(labels))

    def __str__(self) -> str:
        return ",".join(sorted(self.labels, key=natural_order))

    def apply(self, qubit: str, transmon: Transmon, clock: float) -> Transmon:
        for name, change in FAULTS.items():
            if name in self.labels or f"{name}:{qubit}" in self.labels:
                transmon = change(transmon, clock)
        return transmon
