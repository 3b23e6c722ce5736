import pytest

from tunegraph.graph import Lab
from tunegraph.simulator import Simulator
from tunegraph.tools.experiments import BUILT_IN
from tunegraph.tools.results import Trace
from tunegraph.tools.targets import Target

SEED = 4


@pytest.fixture(scope="session")
def device():
    return Simulator("chain3", SEED, "tuned")


@pytest.fixture(scope="session")
def calibration(tmp_path_factory):
    """One run that gives both pairs of the chain a gate. The first is named against the stored order."""
    lab = Lab.simulated("chain3", SEED, "tuned", home=tmp_path_factory.mktemp("gates"))
    return lab.run("Calibrate a CZ gate on Q2-Q1 and Q1-Q8").to_json()


@pytest.fixture
def lab(tmp_path):
    return Lab.simulated("chain3", SEED, "tuned", home=tmp_path)


@pytest.fixture
def with_gates(lab, calibration):
    for pair in ("Q1-Q2", "Q1-Q8"):
        lab.set_parameters(pair, **calibration["parameters"][pair])
    return lab


@pytest.fixture(scope="session")
def measure(device, calibration):
    def measure(name, qubits, **arguments):
        call = BUILT_IN[name].prepare(arguments, Target(qubits, device.chip, calibration["parameters"]))
        (result,) = device.acquire([call.job()], lambda: None)
        return call, Trace.from_bytes(call.measure(result).to_bytes())

    return measure
