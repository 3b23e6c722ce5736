"""Kinds of fault that calibration tools are known for, and other labs' real traces."""

import json

import numpy as np
import pytest
from pytest import approx

from tunegraph.tools.errors import InputError
from tunegraph.tools.experiments import BUILT_IN
from tunegraph.tools.files import analyze, read_trace
from tunegraph.tools.results import Trace
from tunegraph.tools.sweeps import grid


def analysed(name, signal, noise=0.01, seed=0, **columns):
    signal = signal + np.random.default_rng(seed).normal(0, noise, len(signal))
    return analyze(BUILT_IN[name], Trace(columns, signal), {})


def test_pi_amplitude_is_where_a_compressed_curve_peaks():
    a = np.linspace(0, 1, 101)
    found = analysed("rabi", np.sin(np.pi / 2 * a / 0.2 * (1 - 0.15 * a**2)) ** 2, amplitude=a)
    assert found.values["pi_amplitude"].value == approx(0.201, abs=0.005)


@pytest.mark.parametrize("seed", range(10))
def test_rabi_needs_its_peak_but_not_a_whole_period(seed):
    a = np.linspace(0, 0.55, 31)
    p = 0.1 + 0.8 * np.sin(np.pi * a) ** 2
    assert analysed("rabi", p, seed=seed, amplitude=a).values["pi_amplitude"].value == approx(0.5, abs=0.02)
    assert "widen the range" in analysed("rabi", p[a < 0.3], seed=seed, amplitude=a[a < 0.3]).failure.reason


def test_rabi_with_few_shots_and_an_exact_zero():
    a = np.linspace(0, 1, 41)
    p = np.random.default_rng(0).binomial(100, np.sin(np.pi / 2 * a / 0.4) ** 2) / 100
    assert analysed("rabi", p, 0, amplitude=a).values["pi_amplitude"].value == approx(0.4, abs=0.02)


@pytest.mark.parametrize("detuning", [0.3e6, 1.5e6, -1e6, 0])
@pytest.mark.parametrize("sign", [1, -1])
def test_ramsey_sign_needs_two_offsets(detuning, sign):
    rows = grid(offset=[1e6, -1e6], delay=np.linspace(0, 5e-6, 101))
    p = 2 + sign * np.cos(np.pi * (rows["offset"] - detuning) * rows["delay"]) ** 2
    assert analysed("ramsey", p, **rows).values["detuning"].value == approx(detuning, abs=5e3)
    assert "detuning" not in analysed("ramsey", p[:101], delay=rows["delay"][:101]).values


@pytest.mark.parametrize(("level", "size"), [(3, -5), (3e-6, -5e-6), (-1 + 0.3j, 2)])
def test_decay_of_any_scale_and_direction(level, size):
    t = np.linspace(0, 200e-6, 51)
    found = analysed("t1", level + size * np.exp(-t / 40e-6), 0.002 * abs(size), delay=t)
    assert found.values["t1"].value == approx(40e-6, abs=2e-6)


def test_no_t1_from_a_short_window():
    t = np.linspace(0, 10e-6, 21)
    found = analysed("t1", 1 - 0.02 * t / 10e-6, delay=t)
    assert found.failure.diagnosis == "window_too_short" and not found.values


def test_optimum_lies_between_grid_points():
    rows = grid(sequence=[1, -1], beta=np.arange(-1, 1.6, 0.25))
    beta = analysed("drag", 0.5 + 0.3 * rows["sequence"] * (rows["beta"] - 0.333), **rows).values["beta"]
    assert beta.value == approx(0.333, abs=0.02) and beta.stderr > 0


def test_stored_discriminator_gives_the_stated_fidelity():
    state = np.repeat([0, 1], 5000)
    shots = np.where(state, 4 + 5j, 1 + 1j) + np.random.default_rng(1).normal(0, 1.5, (10_000, 2)) @ [1, 1j]
    values = analysed("readout", shots, 0, prepared_state=state).values
    read = (shots * np.exp(-1j * values["readout_angle"].value)).real > values["readout_threshold"].value
    assert np.mean(read == state) == approx(values["assignment_fidelity"].value) == approx(0.952, abs=0.01)


def test_benchmark_error_bar_shrinks_with_sequences():
    def error(sequences):
        m = np.tile(2 ** np.arange(11), sequences)
        return analysed("randomized_benchmarking", 0.5 + 0.5 * 0.996**m, 0.02, length=m).values[
            "error_per_clifford"
        ]

    assert error(160).value == approx(0.002, rel=0.05)
    assert error(10).stderr / error(160).stderr == approx(4, rel=0.3)


@pytest.mark.parametrize(
    ("header", "scale", "separator"),
    [
        ("delay_s,signal", 1e-6, ","),
        ("\ufeffMy T1\n# cold\n\nTime [ns];P1", 1e3, ";"),
        ("delay (µs)\tSIGNAL", 1, "\t"),
    ],
)
def test_files_as_people_save_them(tmp_path, header, scale, separator):
    rows = [f"{t * scale:g}{separator}{np.exp(-t / 30):.4f}" for t in range(150, -1, -5)]
    rows = [row.replace(".", "," if separator == ";" else ".") for row in rows]
    path = tmp_path / "t1.csv"
    path.write_text("\n".join([header, *rows, "", f"7{separator}"]), encoding="utf-8")
    assert read_trace(path, BUILT_IN["t1"]).notes["skipped"] == 1
    assert analyze(BUILT_IN["t1"], path, {}).values["t1"].value == approx(30e-6, rel=1e-3)


@pytest.mark.parametrize(
    ("header", "message"),
    [("delay,signal", "no unit"), ("delay_s,foo", "'foo'"), ("delay_MHz,signal", "delay_MHz")],
)
def test_unclear_columns_are_named(tmp_path, header, message):
    (tmp_path / "t1.csv").write_text(f"{header}\n1,2\n")
    with pytest.raises(InputError, match=message):
        read_trace(tmp_path / "t1.csv", BUILT_IN["t1"])


def test_real_traces(shared):
    for entry in json.loads((shared / "traces/index.json").read_text()):
        if entry["experiment"] not in BUILT_IN:
            continue
        found = analyze(BUILT_IN[entry["experiment"]], shared / "traces" / entry["file"], entry["set"])
        assert entry["verdict"] in ("ambiguous", "good" if found.success else "bad"), entry["file"]
        assert not set(entry.get("unmeasurable", [])) & set(found.values), entry["file"]
        for name, expected in entry["expect"].items():
            if name in found.values or (found.success and name not in ("t2_star", "linewidth")):
                assert found.values[name].value == approx(expected["value"], abs=expected["tolerance"]), (
                    entry["file"]
                )
