from typing import Annotated, Any

from pydantic import Field

from ..experiment import Aliases, Output
from ..sweeps import Column, Shots, SweepExperiment
from ..units import Amplitude, Hertz


class Readout(SweepExperiment):
    """Calibrate single-shot readout: tell state 0 from state 1, and measure the assignment fidelity.

    Shots of both states form two blobs in the IQ plane. A Gaussian mixture gives the discriminator.
    """

    aliases = ("single-shot readout", "single shot", "IQ blobs", "state discrimination", "GMM", "SSRO",
               "Gaussian mixture", "measurement calibration", "readout fidelity")  # fmt: skip
    phrasings = (
        "calibrate the readout",
        "measure the assignment fidelity",
        "take single shots of the ground and excited states",
        "train the state discriminator",
        "how well can we tell 0 from 1",
        "look at the IQ blobs",
        "fit a Gaussian mixture model to the measurement",
        "set the threshold that classifies shots",
        "how often is the qubit misread",
        "check the readout error",
        "take readout histograms",
    )
    guidance = (
        "Good: two round, separate blobs, one for each prepared state, with the threshold in the valley "
        "between their histograms. Bad: blobs that overlap heavily, a smear, or a third cloud."
    )
    columns = {"prepared_state": Column("prepared state", aliases=("state", "prepared", "prep", "label"))}
    single_shots = True
    outputs = {
        "assignment_fidelity": Output("1 - (P(1|0) + P(0|1)) / 2", "", ("readout fidelity", "fidelity")),
        "readout_angle": Output("direction from state 0 to state 1 in the IQ plane", "rad"),
        "readout_threshold": Output("where the states part along that direction"),
    }
    writes = (*outputs, "readout_frequency", "readout_amplitude")

    class Arguments(Shots):
        """The tone defaults to the stored one. Another is stored with the discriminator that fits it."""

        frequency: Annotated[Hertz | None, Aliases("freq", "readout frequency", "tone")] = Field(
            None, gt=0, description="frequency of the readout tone"
        )
        amplitude: Annotated[Amplitude | None, Aliases("amp", "readout amplitude", "gain")] = Field(
            None, gt=0, description="amplitude of the readout tone"
        )
