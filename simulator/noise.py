"""Decoherence: relaxation and dephasing, and detunings that change from shot to shot.

The average over those detunings is a quadrature. Its nodes are an axis of every state and channel.
"""

import math
from collections.abc import Callable
from itertools import product

import numpy as np
from numpy.polynomial.hermite_e import hermegauss

from .cluster import Cluster, Member
from .matrices import Complex, Real, real_channel

_QUADRATURE_ERROR = 4e-5
_MOST_HERMITE_NODES = 8  # beyond this an even grid needs fewer
_TAIL = 4.5  # standard deviations beyond which a Gaussian is negligible
_COHERENT_LIFETIMES = 10  # after this many T2 no coherence is left to revive


def _gaussian_nodes(spread: float) -> tuple[Real, Real]:
    """Nodes and weights that average exp(i s x) over a standard normal x, for every s up to `spread`."""
    for count in range(2, _MOST_HERMITE_NODES + 1):
        if spread ** (2 * count) * math.factorial(count) / math.factorial(2 * count) < _QUADRATURE_ERROR:
            return hermegauss(count)
    spacing = math.tau / (spread + _TAIL)
    reach = math.ceil(_TAIL / spacing)
    nodes = spacing * np.arange(-reach, reach + 1, dtype=np.float64)
    return nodes, np.exp(-(nodes**2) / 2)


def _member_detunings(member: Member, free_time: float) -> list[tuple[float, float]]:
    qubit = member.transmon
    nodes, weights = np.zeros(1), np.ones(1)
    if qubit.frequency_noise:
        time = min(free_time, _COHERENT_LIFETIMES * qubit.t2_echo)
        nodes, weights = _gaussian_nodes(math.tau * qubit.frequency_noise * time)
    return [
        (node * qubit.frequency_noise + shift, weight)
        for shift in sorted({-qubit.parity_shift, qubit.parity_shift})
        for node, weight in zip(nodes, weights, strict=True)
    ]


def static_detunings(cluster: Cluster, free_time: float) -> tuple[Real, Real]:
    """Each node's detuning of each member, and the nodes' weights."""
    each = [_member_detunings(member, free_time) for member in cluster.members]
    nodes = np.array(list(product(*each)))
    detunings, weights = nodes[..., 0], nodes[..., 1].prod(axis=1)
    if [len(choices) for choices in each if len(choices) > 1] == [2, 2, 2]:
        # Half of a cube's corners have the same means and covariances as all eight.
        half = (detunings < 0).sum(axis=1) % 2 == 0
        detunings, weights = detunings[half], weights[half]
    return detunings, weights / weights.sum()


class Noise:
    """The Lindbladian of a / sqrt(T1) and sqrt(2 / T_phi) n on the dressed levels, with the detunings.

    On a flattened density matrix it is a rate for each element, and for each jump a shifted diagonal.
    """

    def __init__(self, cluster: Cluster, free_time: float) -> None:
        detunings, self.weights = static_detunings(cluster, free_time)
        self._decay = np.zeros(cluster.size**2)
        self._precession = np.zeros((len(self.weights), cluster.size**2))
        self._jumps: list[tuple[slice, slice, Real]] = []
        for index, member in enumerate(cluster.members):
            qubit = member.transmon
            row, column = (
                np.repeat(cluster.levels[index], cluster.size),
                np.tile(cluster.levels[index], cluster.size),
            )
            up, down = qubit.thermal_population / qubit.t1, (1 - qubit.thermal_population) / qubit.t1
            headroom = (row + 1) % member.levels + (column + 1) % member.levels
            self._decay += (down * (row + column) + up * headroom) / 2 + (row - column) ** 2 / qubit.t_phi
            self._precession += math.tau * np.outer(detunings[:, index], row - column)
            shift = math.prod(cluster.shape[index + 1 :]) * (cluster.size + 1)
            upper, lower = slice(shift, None), slice(None, -shift)
            strength = np.sqrt(row * column)[upper]
            self._jumps.append((upper, lower, down * strength))
            if up:
                self._jumps.append((lower, upper, up * strength))

    def generator(self) -> Real:
        """The Lindbladian at each node, as a real channel."""
        elements = np.arange(len(self._decay))
        matrix = np.zeros((len(self.weights), len(elements), len(elements)), complex)
        matrix[:, elements, elements] = -self._decay - 1j * self._precession
        for source, target, rates in self._jumps:
            matrix[:, elements[target], elements[source]] += rates
        return real_channel(matrix)

    def step(self, durations: Real | float) -> Callable[[Complex], Complex]:
        """The noise of a time far below T1, or of one per branch, for states indexed by branch and node."""
        time = np.reshape(durations, (-1, 1, 1))
        factors = np.exp(-(self._decay + 1j * self._precession) * time)
        jumps = [  # each happens halfway through the step
            (
                source,
                target,
                rates * time * np.exp((self._decay[source] - self._decay[target]) * time / 2) + 0j,
            )
            for source, target, rates in self._jumps
        ]

        def apply(states: Complex) -> Complex:
            flat = states.reshape(*states.shape[:2], -1) * factors
            for source, target, weights in jumps:
                flat[..., target] += weights * flat[..., source]
            return flat.reshape(*flat.shape[:2], *states.shape[2:])

        return apply
