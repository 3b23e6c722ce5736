from typing import Annotated, Any

from pydantic import Field

from ..experiment import Aliases, Output
from ..sweeps import DELAY, Column, Delay, Sweep, SweepExperiment
from ..units import Hertz


class Ramsey(SweepExperiment):
    """Calibrate the qubit frequency from Ramsey fringes, and measure the dephasing time T2* (T2 star).

    Two pi/2 pulses are a swept delay apart. The drive is moved up and then down by an offset, which
    gives the detuning with its sign.
    """

    aliases = ("Ramsey fringes", "Ramsey interferometry", "T2*", "T2 star", "T2 Ramsey", "T2R",
               "free induction decay", "simple Ramsey")  # fmt: skip
    phrasings = (
        "run a Ramsey experiment",
        "measure T2 star",
        "find the detuning between the qubit and its drive",
        "fine tune the qubit frequency",
        "how far is the drive off resonance",
        "has the qubit frequency drifted",
        "measure the dephasing time without an echo",
        "correct the drive frequency from the fringes",
        "two pi/2 pulses with a varying delay between them",
        "measure the free induction decay",
        "get the inhomogeneous dephasing time",
    )
    guidance = (
        "Good: for each offset, a cosine of one frequency with several points a period, under a smoothly "
        "falling envelope. Bad: noise, less than a period, an envelope that shrinks and grows again "
        "(beating), or fringes that die before one period is complete."
    )
    columns = {
        "delay": DELAY,
        "offset": Column(
            "offset", "Hz", ("artificial detuning", "detuning", "frequency offset"), optional=True
        ),
    }
    noted = ("frequency",)
    outputs = {
        "fringe_frequency": Output("frequency of the fringes, |offset - detuning|", "Hz", ("fringe",)),
        "detuning": Output(
            "qubit frequency less drive frequency", "Hz", ("frequency error", "frequency shift")
        ),
        "t2_star": Output("Ramsey dephasing time", "s", ("T2*", "T2 star", "T2R", "dephasing time")),
    }
    writes = ("frequency", "t2_star")

    class Arguments(Sweep[Delay]):
        """The defaults find a qubit that is several MHz off. Given an offset or a stop, the rest follow."""

        offset: Annotated[
            Hertz | None,
            Aliases("frequency offset", "artificial detuning", "detuning", "detuned", "virtual detuning"),
        ] = Field(None, description="how far the drive is moved from the stored frequency, on purpose")
