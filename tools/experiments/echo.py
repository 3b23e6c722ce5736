import math
from random import Random
from typing import Any

from ..analysis.curves import Curves
from ..analysis.decay import analyse_lifetime
from ..experiment import Output
from ..pulses import Sequence
from ..results import Analysis, Trace
from ..sweeps import DELAY, TYPICAL_COHERENCE, Delay, Sweep, SweepExperiment
from ..targets import Qubit, Target


class Echo(SweepExperiment):
    """Measure the Hahn spin echo coherence time T2, with slow frequency noise refocused.

    One pi pulse sits halfway between two pi/2 pulses, and the total delay is swept.

    The refocusing pulse reverses the phase that has built up, and so undoes or filters out slow drifts and
    inhomogeneous broadening. This prolongs the coherence. The decay envelope gives the transverse relaxation
    time, with low-frequency noise suppressed. Pure dephasing from environmental noise shortens it.
    """

    aliases = ("spin echo", "Hahn echo", "T2 echo", "T2", "T2E", "Hahn")
    phrasings = (
        "measure T2 echo",
        "run a Hahn echo experiment",
        "do a spin echo",
        "measure the coherence time with a refocusing pulse",
        "how long does the qubit stay coherent when slow noise is refocused",
        "find the echo dephasing time",
        "measure T2",
        "how long does it keep its phase when refocused",
        "characterise the transverse relaxation",
        "get the decoherence time with low-frequency noise cancelled",
        "measure the coherence time",
        "measure the dephasing time without low-frequency noise",
        "put a refocusing pi pulse between two pi/2 pulses to cancel quasi-static noise",
        "get the refocused dephasing time",
    )
    guidance = (
        "Good: one smooth decay that flattens well before the last delay. Bad: a flat or straight line, "
        "a decay that is over within a point or two, oscillations, or a curve that overshoots its end level."
    )
    columns = {"delay": DELAY}
    outputs = {"t2_echo": Output("echo dephasing time", "s", ("T2", "T2 echo", "T2E", "echo time"))}
    writes = ("t2_echo",)
    shuffled = True

    class Arguments(Sweep[Delay]):
        """Total delays default to four times the stored echo time."""

    @classmethod
    def defaults(cls, given: Arguments, target: Target) -> dict[str, Any]:
        return given.filled(0, 4 * target.qubit.parameters.get("t2_echo", TYPICAL_COHERENCE), points=51)

    def sequence(self, qubit: Qubit, delay: float) -> Sequence:
        half = qubit.wait(delay / 2)
        # The echo is the same about any axis. What imperfect pulses leave unrefocused is not, so an axis
        # that changes from point to point turns it into scatter, where it could have mimicked a decay.
        axis = Random(delay).uniform(0, math.pi * 2)
        flip, back = qubit.rotation(math.pi, axis), qubit.rotation(math.pi / 2, 2 * axis)
        return Sequence((qubit.x90(), half, flip, half, back, qubit.measure()))

    def analyse(self, trace: Trace) -> Analysis:
        return analyse_lifetime(Curves.of(trace, self.columns), self.arguments, "t2_echo", "T2 echo")
