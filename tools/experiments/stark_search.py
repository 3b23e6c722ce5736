from typing import Annotated

from pydantic import Field

from ..experiment import Aliases, Arguments, Output
from ..search import Search
from ..units import FULL_SCALE, Amplitude


class StarkSearch(Search):
    """Propose the next Stark drive point in the search for a pair's siZZle gate.

    It fits a model of two driven transmons to the ZZ rates measured so far, keeps away from the lines of
    the pair and its neighbours, and ends when a measured point is about as good as any that it predicts.
    """

    aliases = ("Stark search", "siZZle search", "Stark point search", "Stark advice")
    phrasings = (
        "propose the next Stark point",
        "advise the next siZZle frequency and amplitude",
        "suggest the next Stark drive to try",
    )
    acts_on = "pair"
    observes = ("zz_tomography", "cz_tune_up", "cz_benchmark")
    outputs = {
        "frequency": Output("frequency of both Stark tones", "Hz", ("Stark frequency",)),
        "amplitude": Output("Stark amplitude on the first qubit", FULL_SCALE, ("Stark amplitude",)),
        "phase": Output("phase of the second qubit's tone, less that of the first", "rad", ("Stark phase",)),
        "zz_rate": Output("ZZ rate that was measured at the best point", "Hz"),
    }

    class Arguments(Arguments):
        max_points: Annotated[int, Aliases("budget", "points", "experiments", "trials")] = Field(
            20, ge=1, le=200, description="how many points may be measured"
        )
        max_amplitude: Annotated[Amplitude, Aliases("maximum amplitude", "amplitude limit")] = Field(
            1.0, gt=0, description="the largest Stark amplitude on either qubit"
        )
