"""The true device: transmons, their drive lines, resonators and couplings. All values are in SI units."""

import cmath
import math
import re
from dataclasses import dataclass, replace
from random import Random

from ..tools.chip import Chip
from ..tools.errors import InputError
from .resonator import Resonator

MAX_LATTICE_QUBITS = 4096
DESIGN_ANHARMONICITY = -197e6

# A line has its resonant gain and zero phase this close to its qubit, where it defines the qubit's X axis.
_RESONANT_BAND = 15e6


@dataclass(frozen=True)
class DriveLine:
    gain: float
    """The Rabi frequency at full scale, on resonance."""
    off_resonant_gain: float = 1.0
    off_resonant_phase: float = 0.0
    compression: float = 0.0

    def rabi_frequency(self, amplitude: float, detuning: float) -> complex:
        """What reaches the qubit of a tone that is `detuning` away from it, with the line's phase."""
        away = 1 - math.exp(-((detuning / _RESONANT_BAND) ** 4))
        gain = self.gain * (1 + away * (self.off_resonant_gain - 1)) / (1 + self.compression * amplitude**2)
        return gain * amplitude * cmath.exp(1j * away * self.off_resonant_phase)


@dataclass(frozen=True)
class Transmon:
    frequency: float
    anharmonicity: float
    t1: float
    t_phi: float
    """Pure dephasing that an echo does not undo."""
    frequency_noise: float
    """The standard deviation of a detuning that is constant within a shot. An echo undoes it."""
    line: DriveLine
    resonator: Resonator
    thermal_population: float = 0.0
    parity_shift: float = 0.0
    """Charge parity moves the frequency up or down by this, anew in each shot."""

    @property
    def t2_echo(self) -> float:
        return 1 / (1 / self.t_phi + 1 / (2 * self.t1))

    @property
    def t2_star(self) -> float:
        """When the Ramsey envelope, exp(-t / t2_echo - (2 pi frequency_noise t)^2 / 2), reaches 1/e."""
        rate = 1 / self.t2_echo
        return 2 / (rate + math.sqrt(rate**2 + 2 * (math.tau * self.frequency_noise) ** 2))


@dataclass(frozen=True)
class Device:
    name: str
    chip: Chip
    transmons: dict[str, Transmon]
    """With their bare frequencies."""
    couplings: dict[frozenset[str], float]

    def coupling(self, first: str, second: str) -> float:
        return self.couplings.get(frozenset((first, second)), 0.0)

    def dressed(self, qubit: str, leaving_out: tuple[str, ...] = ()) -> Transmon:
        """The transmon with the shift that its neighbours give it from their ground states."""
        bare = self.transmons[qubit]
        shift = sum(
            self.coupling(qubit, other) ** 2 / (bare.frequency - self.transmons[other].frequency)
            for other in sorted(self.chip.neighbours[qubit].difference(leaving_out))
        )
        return replace(bare, frequency=bare.frequency + shift)


def build_device(name: str, seed: int) -> Device:
    spelling = str(name).strip().lower()
    if spelling == "chain3":
        return _chain3(Random(f"chain3 {seed}"))
    size = re.fullmatch(r"lattice:\s*([0-9]{1,9})\s*[x×]\s*([0-9]{1,9})", spelling)
    if not size:
        raise InputError(
            f"There is no simulated device {name!r}. Use chain3, or lattice:RxC as in lattice:4x4."
        )
    rows, columns = int(size[1]), int(size[2])
    if not 1 <= rows * columns <= MAX_LATTICE_QUBITS:
        raise InputError(f"A lattice has 1 to {MAX_LATTICE_QUBITS} qubits, and {name} has {rows * columns}.")
    return _lattice(rows, columns, Random(f"lattice {rows} {columns} {seed}"))


def _chain3(random: Random) -> Device:
    """Q2 - Q1 - Q8 of Cao et al., arXiv:2412.07978, Table I. The seed draws what the table leaves open."""
    table = {  # frequency, (T1, T2 echo, T2 Ramsey), (resonator, external linewidth, internal Q, chi), gain
        "Q1": (4888e6, (126e-6, 124e-6, 107e-6), (9997e6, 2.645e6, 1.17e5, -200e3), 88e6),
        "Q2": (4795e6, (89e-6, 86e-6, 56e-6), (9386e6, 1.337e6, 1.18e5, -225e3), _line_gain(random)),
        "Q8": (4829e6, (63e-6, 71e-6, 32e-6), (9908e6, 2.040e6, 5.8e4, -175e3), _line_gain(random)),
    }
    transmons = {
        name: _transmon(
            random, frequency, DESIGN_ANHARMONICITY, times, _resonator(random, *cavity, 0.01), gain
        )
        for name, (frequency, times, cavity, gain) in table.items()
    }
    couplings = {("Q1", "Q2"): 0.760e6, ("Q1", "Q8"): 0.702e6}
    return _device("chain3", transmons, couplings)


def _lattice(rows: int, columns: int, random: Random) -> Device:
    sites: dict[tuple[int, int], Transmon] = {}
    for row in range(rows):
        for column in range(columns):
            sites[row, column] = _lattice_site(row, column, sites, random)
    names = {site: f"Q{number}" for number, site in enumerate(sites, start=1)}
    couplings = {
        (name, names[other]): random.uniform(0.5e6, 0.9e6)
        for (row, column), name in names.items()
        for other in ((row, column + 1), (row + 1, column))
        if other in names
    }
    return _device(f"lattice:{rows}x{columns}", {names[site]: sites[site] for site in sites}, couplings)


def _lattice_site(row: int, column: int, placed: dict[tuple[int, int], Transmon], random: Random) -> Transmon:
    """A random transmon of a checkerboard, whose frequency avoids collisions with those placed before it."""

    def placed_at(*steps: tuple[int, int]) -> list[Transmon]:
        return [placed[site] for up, left in steps if (site := (row - up, column - left)) in placed]

    anharmonicity = random.gauss(DESIGN_ANHARMONICITY, 2e6)
    band = (4870e6, 4930e6) if (row + column) % 2 else (4780e6, 4835e6)
    neighbours, next_neighbours = placed_at((0, 1), (1, 0)), placed_at((0, 2), (2, 0), (1, 1), (1, -1))

    def collides(frequency: float) -> bool:
        on_two_photon_line = any(
            abs(abs(frequency - other.frequency) + alpha / 2) < 4e6
            for other in neighbours
            for alpha in (anharmonicity, other.anharmonicity)
        )
        return on_two_photon_line or any(abs(frequency - other.frequency) < 2e6 for other in next_neighbours)

    while collides(frequency := random.uniform(*band)):  # the rules exclude at most 48 MHz of the 55
        pass
    t1 = random.uniform(60e-6, 130e-6)
    t2_echo = t1 * random.uniform(0.9, 1.15)
    times = (t1, t2_echo, t2_echo * random.uniform(0.45, 0.9))
    cavity = (
        random.uniform(9.3e9, 10.1e9),
        random.uniform(1.3e6, 2.7e6),
        1e5,
        random.uniform(-230e3, -170e3),
    )
    resonator = _resonator(random, *cavity, random.uniform(0.005, 0.02))
    return _transmon(random, frequency, anharmonicity, times, resonator, _line_gain(random))


def _line_gain(random: Random) -> float:
    return random.uniform(80e6, 180e6)


def _transmon(
    random: Random,
    frequency: float,
    anharmonicity: float,
    times: tuple[float, float, float],
    resonator: Resonator,
    gain: float,
) -> Transmon:
    t1, t2_echo, t2_star = times
    return Transmon(
        frequency,
        anharmonicity,
        t1,
        t_phi=1 / (1 / t2_echo - 1 / (2 * t1)),
        frequency_noise=math.sqrt(2 * (1 - t2_star / t2_echo)) / (math.tau * t2_star),
        line=DriveLine(gain, random.uniform(0.9, 1.1), random.uniform(-math.pi, math.pi)),
        resonator=resonator,
    )


def _resonator(
    random: Random, frequency: float, external_linewidth: float, internal_q: float, chi: float, error: float
) -> Resonator:
    linewidth = external_linewidth + frequency / internal_q
    return Resonator(
        frequency,
        linewidth,
        depth=external_linewidth / linewidth,
        chi=chi,
        assignment_error=error,
        working_amplitude=random.uniform(0.08, 0.125),
        gain=cmath.rect(random.uniform(5, 20), random.uniform(-math.pi, math.pi)),
        cable_delay=random.uniform(10e-9, 40e-9),
    )


def _device(name: str, transmons: dict[str, Transmon], couplings: dict[tuple[str, str], float]) -> Device:
    chip = Chip(tuple(transmons), tuple(couplings))
    return Device(name, chip, transmons, {frozenset(pair): value for pair, value in couplings.items()})
