"""Sets of targets: which contain which, and which can be measured at the same time."""

from collections.abc import Iterable, Sequence

from ..tools.chip import Chip, Parameters, key_of
from ..tools.targets import Target


def qubits_of(key: str) -> list[str]:
    return key.split("-") if key else []


class Targets:
    """Targets indexed by qubit, so that questions about one cost the same on a chip of any size."""

    def __init__(self, targets: Iterable[Sequence[str]]) -> None:
        self.keys = {key_of(target): frozenset(target) for target in targets}
        self._by_qubit: dict[str, list[str]] = {}
        for key, qubits in self.keys.items():
            for qubit in qubits:
                self._by_qubit.setdefault(qubit, []).append(key)

    def overlapping(self, target: Sequence[str]) -> list[str]:
        return list(dict.fromkeys(key for qubit in target for key in self._by_qubit.get(qubit, ())))

    def any_within(self, target: Sequence[str]) -> bool:
        return "" in self.keys or any(self.keys[key] <= set(target) for key in self.overlapping(target))

    def any_around(self, target: Sequence[str]) -> bool:
        return not target or any(self.keys[key] >= set(target) for key in self.overlapping(target))


def batches(targets: Sequence[Sequence[str]], chip: Chip) -> list[list[int]]:
    """Colour the targets greedily, so that no two of a colour share a qubit or a coupling. Gives indices."""
    colours: list[tuple[list[int], set[str]]] = []
    for index, target in enumerate(targets):
        colour = next((colour for colour in colours if colour[1].isdisjoint(target)), None)
        if colour is None:
            colours.append(colour := ([], set()))
        colour[0].append(index)
        colour[1].update(target, *(chip.neighbours[qubit] for qubit in target))
    return [members for members, _ in colours]


def target_of(names: Sequence[str], chip: Chip, parameters: Parameters) -> Target:
    """A target with just the parameters that concern it: its own, its neighbours' and their pairs'."""
    around = [(qubit, other) for qubit in names for other in sorted(chip.neighbours[qubit])]
    keys = [key_of(names), *names, *(other for _, other in around), *map(key_of, around)]
    return Target(tuple(names), chip, {key: parameters[key] for key in keys if key in parameters})
