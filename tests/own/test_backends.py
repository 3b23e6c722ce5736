import json
import math
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from tunegraph.graph import Lab
from tunegraph.simulator import Simulator
from tunegraph.tools.backend import Job
from tunegraph.tools.contract import breaches
from tunegraph.tools.errors import BackendError, InputError
from tunegraph.tools.pulses import Pulse, Sequence
from tunegraph.tools.targets import Qubit

# The example's RX is a Gaussian of 32 ns and sigma 6.4 ns, and full scale turns the qubit at 100 MHz.
PI_AMPLITUDE = 1 / (2 * 100e6 * 6.4e-9 * math.sqrt(2 * math.pi) * math.erf(2.5 / math.sqrt(2)))


@pytest.fixture
def emulated(root, tmp_path):
    pytest.importorskip("qibolab")
    shutil.copytree(root / "examples/qibolab", tmp_path / "lab")
    return Lab.load(tmp_path / "lab/lab.toml", home=tmp_path / ".tunegraph")


@pytest.fixture
def dummy(own_lab):
    pytest.importorskip("qibolab")
    return own_lab('[device]\nqibolab = "dummy"')


@pytest.mark.parametrize("which", ["simulator", "qibolab"])
def test_the_contract(which, request):
    if which == "simulator":
        backend, name, known = Simulator(start="tuned"), "Q1", {}
    else:
        backend, name, known = (
            request.getfixturevalue("emulated").backend,
            "Q0",
            {"pi_amplitude": PI_AMPLITUDE},
        )
    assert breaches(backend, name, backend.initial_parameters()[name] | known) == []


@pytest.mark.parametrize(
    "mistake",
    [
        lambda item: replace(item, phase=-item.phase) if isinstance(item, Pulse) else item,
        lambda item: item if hasattr(item, "qubit") else replace(item, duration=item.duration / 1e3),
    ],
    ids=["mirrored phase", "waits in the wrong unit"],
)
def test_the_contract_finds_a_mistake(mistake):
    class Mistaken(Simulator):
        def acquire(self, jobs, poll):
            def played(job):
                return tuple(Sequence(tuple(map(mistake, one.flat()))) for one in job.sequences)

            return super().acquire([replace(job, sequences=played(job)) for job in jobs], poll)

    backend = Mistaken(start="tuned")
    assert breaches(backend, "Q1", backend.initial_parameters()["Q1"])


def test_the_example_finds_the_pi_amplitude_and_exports_it(emulated, command):
    assert abs(emulated.parameters["Q0"]["pi_amplitude"] / PI_AMPLITUDE - 1) > 0.2
    status, run = command("run", "lab/procedure.md", "--lab", "lab/lab.toml")
    assert status == 0 and "truth" not in run
    assert run["parameters"]["Q0"]["pi_amplitude"] == pytest.approx(PI_AMPLITUDE, rel=0.01)
    assert command("qibolab", "export", "-o", "lab/platform/parameters.json")[0] == 2
    assert command("qibolab", "export", "-o", "new.json")[1]["changed"] == ["native_gates.single_qubit.0.RX"]
    exported = json.loads((emulated.home.parent / "new.json").read_text())
    pulse = exported["native_gates"]["single_qubit"]["0"]["RX"][0][1]
    assert pulse["amplitude"] == run["parameters"]["Q0"]["pi_amplitude"]
    assert command("qibolab", "import")[1] == {"changed": ["Q0.pi_amplitude"]}


def test_every_parameter_survives_export_and_import(dummy):
    import qibolab

    from tunegraph.tools.qibolab import Qibolab

    values = dummy.parameters["Q2"] | {
        "frequency": 4.9e9, "anharmonicity": -3e8, "pi_amplitude": 0.31, "beta": 0.4, "pulse_duration": 40e-9,
        "readout_frequency": 7.1e9, "readout_amplitude": 0.02, "readout_duration": 1.5e-6,
        "readout_angle": 0.7, "readout_threshold": -0.2,
    }  # fmt: skip
    platform = dummy.backend.platform
    assert dummy.backend.export(dummy.parameters)[1] == []
    platform.parameters = qibolab.Parameters.model_validate_json(dummy.backend.export({"Q2": values})[0])
    assert Qibolab(platform).initial_parameters()["Q2"] == pytest.approx(values, rel=1e-3)
    assert platform.config("2/acquisition").iq_angle == -0.7  # qibolab tests I cos - Q sin
    assert platform.natives.single_qubit[2].RX90[0][1].amplitude == 0.155


def test_an_import_keeps_an_anharmonicity_that_the_platform_does_not_know(root, command, tmp_path):
    pytest.importorskip("qibolab")
    shutil.copytree(root / "examples/qibolab", tmp_path / "lab")
    platform = tmp_path / "lab/platform/platform.py"
    platform.write_text(platform.read_text().replace(', drive_extra={(1, 2): "0/drive12"}', ""))
    command("params", "set", "Q0", "anharmonicity=-190 MHz", "pi_amplitude=0.3", "--lab", "lab/lab.toml")
    assert command("qibolab", "import")[1] == {"changed": ["Q0.pi_amplitude"]}
    assert command("params")[1]["Q0"]["anharmonicity"] == -190e6


def test_drag_has_the_sign_that_cancels_the_phase_error(emulated):
    qubit = Qubit("Q0", emulated.parameters["Q0"] | {"pi_amplitude": PI_AMPLITUDE})
    pairs = [qubit.x180(beta=beta) + qubit.y90(beta=beta) + qubit.measure() for beta in (-0.5, 0.5)]
    (wrong, right) = emulated.backend.acquire([Job(("Q0",), tuple(pairs), 1)], lambda: None)[0].real.ravel()
    assert abs(right - 0.5) < 0.01 < 0.03 < abs(wrong - 0.5)


@pytest.mark.parametrize("single_shots", [False, True])
def test_a_frequency_sweep_comes_back_in_order(emulated, single_shots):
    qubit = Qubit("Q0", emulated.parameters["Q0"] | {"pi_amplitude": PI_AMPLITUDE})
    sweep = tuple(qubit.x180(frequency=5e9 + offset) + qubit.measure() for offset in (0, 60e6, 120e6))
    job = Job(("Q0",), sweep, 50, single_shots)
    (result,) = emulated.backend.acquire([job], lambda: None)
    assert result.shape == job.shape
    assert np.allclose(result.real.reshape(3, -1).mean(axis=1), [1, 0, 0], atol=0.15)


def test_what_it_cannot_play_is_refused_when_planning(emulated):
    for words, why in [
        ("Run resonator spectroscopy on Q0", "no resonators"),
        ("Measure T1 on Q0", "too slow"),
    ]:
        with pytest.raises(InputError, match=why):
            emulated.plan(words)
    qubit = Qubit("Q0", emulated.parameters["Q0"])
    three_tones = qubit.x90() + qubit.x90(frequency=4.9e9) + qubit.x90(frequency=4.8e9) + qubit.measure()
    assert "one frequency" in emulated.backend.objection(Job(("Q0",), (three_tones,), 1))


def test_a_second_tone_reaches_the_second_excited_state(emulated):
    qubit = Qubit("Q0", emulated.parameters["Q0"] | {"pi_amplitude": PI_AMPLITUDE})
    probes = (qubit.x180(frequency=f, amplitude=PI_AMPLITUDE / math.sqrt(2)) for f in (4.68e9, 4.78e9))
    job = Job(("Q0",), tuple(qubit.x180() + probe + qubit.x180() + qubit.measure() for probe in probes), 1)
    assert np.allclose(emulated.backend.acquire([job], lambda: None)[0].real.ravel(), [0, 1], atol=0.05)


def test_it_connects_only_to_measure_and_leaves_ctrl_c_alone(own_lab, monkeypatch):
    pytest.importorskip("qibolab")
    handler = signal.getsignal(signal.SIGINT)
    lab = own_lab('[device]\nqibolab = "dummy"')
    plan = lab.plan("Run Rabi on Q1. Do not retry.")
    assert not lab.backend.platform.is_connected and signal.getsignal(signal.SIGINT) is handler
    assert lab.run(plan).status == "failed" and lab.backend.platform.is_connected  # it gives only noise
    monkeypatch.setattr(lab.backend.platform, "execute", lambda *_, **__: 1 / 0)
    with pytest.raises(BackendError):
        breaches(lab.backend, "Q1", lab.parameters["Q1"])
    assert lab.run(plan).outcome.resumable and not lab.backend.platform.is_connected


def test_a_platform_loads_outside_the_main_thread_as_in_langgraphs_server(emulated, tmp_path):
    with ThreadPoolExecutor(1) as thread:
        lab = thread.submit(Lab.load, tmp_path / "lab/lab.toml", home=emulated.home).result()
    assert lab.parameters == emulated.parameters
