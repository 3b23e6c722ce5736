import cmath

import pytest

from tunegraph.simulator import Simulator
from tunegraph.tools.backend import Job
from tunegraph.tools.pulses import Pulse, Sequence, Together
from tunegraph.tools.targets import Qubit


class Bench:
    """A simulator with its starting parameters, and short ways to play on it."""

    def __init__(self, device="chain3", start="tuned", **options):
        self.simulator = Simulator(device, start=start, **options)
        self.parameters = self.simulator.initial_parameters()

    def __getitem__(self, name):
        return Qubit(name, self.parameters[name])

    def job(self, names, sequences, shots=1000, **options):
        names = tuple(names.split())
        readout = Together(tuple(self[name].measure() for name in names))
        return Job(names, tuple(Sequence((*items, readout)) for items in sequences), shots, **options)

    def populations(self, names, sequences, **options):
        return self.simulator.populations(self.job(names, sequences, **options))

    def acquire(self, job):
        (result,) = self.simulator.acquire([job], lambda: None)
        return result

    def truth(self, name, clock=0.0, **changes):
        return self.simulator.truth({name: self.parameters[name] | changes}, [name], clock)[name]

    def stark(self, names, frequency, rabi_frequencies, flat, ramp=60e-9):
        """Tones that reach the qubits with these complex Rabi frequencies, whatever the lines do."""
        tones = []
        for name, wanted in zip(names.split(), rabi_frequencies, strict=True):
            qubit = self.simulator.true_device.transmons[name]
            amplitude, phase = cmath.polar(wanted / qubit.line.rabi_frequency(1, frequency - qubit.frequency))
            tones.append(Pulse(name, frequency, amplitude, flat + 2 * ramp, phase, "flat_top", ramp))
        return Together(tuple(tones))

    def echoed(self, names, frequency, flat, rabi_frequency=35e6):
        flip = Together(tuple(self[name].x180() for name in names.split()))
        return (self.stark(names, frequency, (rabi_frequency,) * 2, flat) + flip) * 2


@pytest.fixture(scope="session")
def make_bench():
    return Bench


@pytest.fixture(scope="session")
def bench():
    return Bench()
