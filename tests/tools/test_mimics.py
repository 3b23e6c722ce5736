"""Data that look like a qubit's signal and are not, and the true signals nearest to them."""

import numpy as np
import pytest
from pytest import approx

from tunegraph.evals.trials import scratch_lab
from tunegraph.tools.experiments import BUILT_IN
from tunegraph.tools.results import Trace
from tunegraph.tools.sweeps import grid


def analysed(name, signal, noise=0.01, seed=0, **columns):
    signal = signal + np.random.default_rng(seed).normal(0, noise, len(signal))
    return BUILT_IN[name](BUILT_IN[name].validate({})).analyse(Trace(columns, signal))


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("ramsey", grid(delay=np.linspace(0, 1e-5, 101))),
        ("drag", grid(sequence=[0, 1], beta=np.linspace(-1, 1, 51))),
    ],
)
def test_a_random_walk_is_no_signal(name, rows):
    walks = np.cumsum(np.random.default_rng(1).normal(size=(60, len(next(iter(rows.values()))))), axis=1)
    assert not any(analysed(name, walk, 2, seed, **rows).success for seed, walk in enumerate(walks))


def test_faint_fringes_are_no_random_walk():
    t = np.linspace(0, 10e-6, 81)
    found = analysed("ramsey", np.cos(2 * np.pi * 5e5 * t) * np.exp(-t / 10e-6), 0.3, delay=t)
    assert found.values["fringe_frequency"].value == approx(5e5, rel=0.03)


@pytest.mark.parametrize("name", ["resonator_spectroscopy", "qubit_spectroscopy"])
@pytest.mark.parametrize("height", [0.06, -0.1])
def test_a_gain_that_jumps_and_returns_is_no_line(name, height):
    f, point = np.linspace(7e9, 7.05e9, 201), np.arange(201)
    for width in (4, 7, 12, 20):
        plateau = (point >= 90) & (point < 90 + width)
        assert not analysed(name, 1 + height * plateau, seed=width, frequency=f).success
    line = 1 / (1 + ((point - 90) / 5) ** 2)
    assert analysed(name, 1 + height * line, frequency=f).values["frequency"].value == approx(f[90], abs=5e5)


@pytest.mark.parametrize("depth", [0.5, 0.8, 0.95, -3])
@pytest.mark.parametrize("scale", [np.abs, np.square, lambda size: 20 * np.log10(size / 30)])
def test_an_unnamed_scale_gives_a_linewidth_whose_error_covers_the_truth(depth, scale):
    f = np.linspace(7.09e9, 7.11e9, 201)
    size = np.abs(1 - depth / (1 + 2j * (f - 7.102e9) / 1e6)) + np.random.default_rng(0).normal(0, 0.005, 201)
    width = analysed("resonator_spectroscopy", scale(size), 0, frequency=f).values["linewidth"]
    assert width.value == approx(1e6, rel=0.01, abs=3 * width.stderr) and width.stderr < 0.35e6


def test_a_folded_magnitude_does_not_halve_the_pi_amplitude():
    a = np.linspace(0, 1, 51)
    excited = np.sin(np.pi / 2 * a / 0.4) ** 2
    folded = analysed("rabi", np.abs(1 + (np.exp(2j) - 1) * excited), 0.003, amplitude=a)
    assert folded.failure.diagnosis == "phase_missing"
    bent = analysed("rabi", np.abs(1 + (0.4 * np.exp(0.5j) - 1) * excited), 0.003, amplitude=a)
    assert bent.values["pi_amplitude"].value == approx(0.4, abs=0.01)


def test_a_minimum_that_is_a_mere_parabola_has_a_true_error_bar():
    beta = np.arange(-1, 1.6, 0.25)
    for seed in range(5):
        found = analysed("fine_drag", 0.3 * (beta - 0.333) ** 2, seed=seed, beta=beta, n_pairs=0 * beta + 1)
        assert found.values["beta"].value == approx(0.333, abs=0.02)
        assert 0 < found.values["beta"].stderr < 0.02


@pytest.mark.parametrize("drift", [0.4, -0.4])
@pytest.mark.parametrize(("words", "name"), [("T1", "t1"), ("T2 echo", "t2_echo")])
def test_a_level_that_drifts_while_a_decay_is_measured_does_not_bias_it(words, name, drift):
    with scratch_lab(start="tuned") as lab:
        acquire = lab.backend.acquire

        def drifting(jobs, poll):
            (steady,) = acquire(jobs, poll)
            swing = steady[np.argmin([sequence.duration for sequence in jobs[0].sequences])] - steady.mean()
            return [steady + drift * swing * np.linspace(0, 1, len(steady))[:, None]]

        lab.backend.acquire = drifting
        true = getattr(lab.backend.true_device.dressed("Q1"), name)
        assert lab.run(f"Measure {words} on Q1 with 101 points and 400 shots").status == "complete"
        assert lab.parameters["Q1"][name] == approx(true, rel=0.2)


def test_a_lone_two_photon_line_is_not_stored_and_is_flagged_in_a_file():
    with scratch_lab(start="tuned") as lab:
        stored = lab.parameters["Q1"]
        centre, drive = stored["frequency"] + stored["anharmonicity"] / 2, stored["pi_amplitude"] / 2
        run = lab.run(
            f"Run qubit spectroscopy on Q1, center {centre:.0f} Hz, span 30 MHz, amplitude {drive:.3f}"
        )
        assert run.steps[0].diagnosis == "two_photon_line"
        assert lab.parameters["Q1"]["frequency"] == approx(stored["frequency"], abs=2e6)
        trace = lab.stored(run, 1)[1]
    in_a_file = analysed("qubit_spectroscopy", trace.signal, 0, **trace.columns)
    assert "could also be the two-photon line" in in_a_file.checks[-1].reason
