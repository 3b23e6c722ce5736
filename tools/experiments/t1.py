from typing import Any

from ..analysis.curves import Curves
from ..analysis.decay import analyse_lifetime
from ..experiment import Output
from ..pulses import Sequence
from ..results import Analysis, Trace
from ..sweeps import DELAY, TYPICAL_COHERENCE, Delay, Sweep, SweepExperiment
from ..targets import Qubit, Target


class T1(SweepExperiment):
    """Measure how fast a qubit relaxes from 1 to 0: its energy relaxation time, or lifetime, T1.

    A pi pulse excites the qubit, and it is read after a swept delay.

    The population falls exponentially towards thermal equilibrium, as energy leaks to the environment by
    Purcell loss, quasiparticles or a nearby TLS. This bounds how long quantum information can be stored.
    """

    aliases = ("T1", "energy relaxation", "relaxation time", "lifetime", "inversion recovery",
               "spin-lattice relaxation", "Gamma1")  # fmt: skip
    phrasings = (
        "measure T1",
        "measure the energy relaxation time",
        "how long does the qubit stay excited",
        "find the lifetime of the excited state",
        "how quickly does it decay to the ground state",
        "run an inversion recovery experiment",
        "excite the qubit, wait and read it out",
        "characterise the longitudinal relaxation",
        "get the energy decay rate",
        "measure the spin-lattice relaxation",
        "apply a pi pulse, wait a variable time and read out",
        "check amplitude damping",
        "how fast does it lose its excitation",
        "time the spontaneous emission of the qubit's energy",
        "measure the relaxation",
    )
    guidance = (
        "Good: one smooth exponential that flattens well before the last delay. Bad: a flat or straight "
        "line, a decay that is over within a point or two, bumps, steps or oscillations."
    )
    columns = {"delay": DELAY}
    outputs = {"t1": Output("energy relaxation time", "s", ("T1", "lifetime", "relaxation time"))}
    writes = ("t1",)
    shuffled = True

    class Arguments(Sweep[Delay]):
        """Delays default to four times the stored T1."""

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        return given.filled(0, 4 * target.qubit.parameters.get("t1", TYPICAL_COHERENCE), points=51)

    def sequence(self, qubit: Qubit, delay: float) -> Sequence:
        return qubit.x180() + qubit.wait(delay) + qubit.measure()

    def analyse(self, trace: Trace) -> Analysis:
        return analyse_lifetime(Curves.of(trace, self.columns), self.arguments, "t1", "T1")
