from ..experiment import Experiment, Output
from ..gates.fields import ToneArguments
from ..sweeps import Delay, Sweep


class ZZTomography(Experiment):
    """Measure the ZZ interaction rate of a coupled pair under off-resonant Stark tones (siZZle).

    Both qubits are driven at one frequency for a swept duration, with an echo in the middle. Each qubit's
    phase, conditional on the state of the other, gives the rate. Amplitude 0 gives the static ZZ.
    """

    aliases = (
        "ZZ tomography",
        "ZZ Hamiltonian tomography",
        "Hamiltonian tomography",
        "siZZle tomography",
        "conditional Stark tomography",
        "ZZ rate",
        "ZZ interaction",
    )
    phrasings = (
        "run ZZ tomography",
        "measure the ZZ rate",
        "measure the ZZ coupling strength of the pair",
        "how strong is the Stark-induced ZZ interaction",
        "measure the conditional Stark shift",
        "how fast does the conditional phase grow under the siZZle drive",
        "try a Stark drive point",
    )
    guidance = (
        "Good: smooth sinusoids of nearly full contrast that follow their fits, and a flat escape near zero. "
        "Bad: flat or jagged curves, contrast that collapses, or an escape of more than a few percent."
    )
    acts_on = "pair"
    outputs = {
        "zz_rate": Output("(E11 - E10 - E01 + E00) / h under the tones", "Hz", ("ZZ", "ZZ rate", "zeta")),
        "escape": Output("chance that one Stark pulse takes the worst basis state elsewhere", "", ("leakage",)),
    }

    class Arguments(ToneArguments, Sweep[Delay]):
        """The sweep is the flat-top time of both pulses together. The tones default to the stored gate's."""
