"""Which qubits a device has, how they are coupled, and how qubits and pairs are named."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from .errors import InputError

Parameters = dict[str, dict[str, float]]
"""Stored values in SI units, by qubit ("Q1") or pair ("Q1-Q2") and then by name."""


def natural_order(name: str) -> list[str | int]:
    """A sort key that puts Q2 before Q10."""
    return [int(part) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]


def key_of(qubits: Iterable[str]) -> str:
    """The name of a qubit, pair or group in the store: the lower number comes first."""
    return "-".join(sorted(qubits, key=natural_order))


@dataclass(frozen=True)
class Chip:
    qubits: tuple[str, ...] = ()
    couplings: tuple[tuple[str, str], ...] = ()

    @cached_property
    def neighbours(self) -> dict[str, frozenset[str]]:
        found: dict[str, set[str]] = {qubit: set() for qubit in self.qubits}
        for first, second in self.couplings:
            found[first].add(second)
            found[second].add(first)
        return {qubit: frozenset(others) for qubit, others in found.items()}

    @cached_property
    def _by_folded_name(self) -> dict[str, str]:
        return {qubit.casefold(): qubit for qubit in self.qubits}

    def knows(self, name: str) -> bool:
        return name.casefold() in self._by_folded_name

    def qubit(self, name: str) -> str:
        """The device's own spelling of a qubit's name, which may be given in any letter case."""
        if not self.knows(name):
            names = self.qubits if len(self.qubits) <= 8 else (*self.qubits[:3], "...", self.qubits[-1])
            raise InputError(f"This device has no qubit {name}. It has {', '.join(names) or 'no qubits'}.")
        return self._by_folded_name[name.casefold()]

    def pair(self, first: str, second: str) -> tuple[str, str]:
        """Two qubits, in the order given, if they are coupled."""
        first, second = self.qubit(first), self.qubit(second)
        if second not in self.neighbours[first]:
            others = ", ".join(sorted(self.neighbours[first], key=natural_order)) or "no other qubit"
            raise InputError(f"{first} and {second} are not coupled. {first} is coupled to {others}.")
        return first, second
