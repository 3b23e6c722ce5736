"""Kinds of fault that calibration tools are known for."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from tunegraph.tools.errors import InputError
from tunegraph.tools.experiments import BUILT_IN
from tunegraph.tools.files import read_trace
from tunegraph.tools.results import Trace
from tunegraph.tools.sweeps import grid


def analysis_of(name, trace):
    return BUILT_IN[name](BUILT_IN[name].validate({})).analyse(trace)


def analysed(name, signal, noise=0.01, seed=0, **columns):
    signal = signal + np.random.default_rng(seed).normal(0, noise, len(signal))
    return analysis_of(name, Trace(columns, signal))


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
    path.write_text("\n".join([header, *rows, "", f"7{separator}", f"#DIV/0!{separator}1"]), encoding="utf-8")
    assert read_trace(path, BUILT_IN["t1"]).notes["skipped"] == 2
    assert analysis_of("t1", read_trace(path, BUILT_IN["t1"])).values["t1"].value == approx(30e-6, rel=1e-3)


@pytest.mark.parametrize(
    ("header", "message"),
    [("delay,signal", "no unit"), ("delay_s,foo", "'foo'"), ("delay_MHz,signal", "delay_MHz")],
)
def test_unclear_columns_are_named(tmp_path, header, message):
    (tmp_path / "t1.csv").write_text(f"{header}\n1,2\n")
    with pytest.raises(InputError, match=message):
        read_trace(tmp_path / "t1.csv", BUILT_IN["t1"])


@pytest.mark.parametrize(
    ("text", "message"),
    [("length;p0\n512;0,7\n1.024;0,6\n", "1.024"), ("length,magnitude,phase_rad\n1,-20,0\n", "decibels")],
)
def test_unclear_numbers_are_named(tmp_path, text, message):
    (tmp_path / "rb.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_trace(tmp_path / "rb.csv", BUILT_IN["randomized_benchmarking"])


def test_magnitude_is_not_what_is_fitted():
    t = np.linspace(0, 100e-6, 51)
    found = analysed("t1", -1 + 0.3j + 2 * np.exp(-t / 20e-6), delay=t)
    assert found.values["t1"].value == approx(20e-6, abs=1e-6)


def test_glitches_are_left_out_of_the_fit_but_not_of_the_plot():
    t = np.linspace(0, 200e-6, 51)
    signal = np.exp(-t / 40e-6) + 0j
    signal[[17, 40]] += 5j, -3
    found = analysed("t1", signal, delay=t)
    assert found.values["t1"].value == approx(40e-6, abs=2e-6)
    assert len(found.plot.panels[0].series[0].x) == 51


def test_drifting_level_gives_no_confident_wrong_lifetime():
    t = np.linspace(0, 200e-6, 101)
    t1 = analysed("t1", np.exp(-t / 30e-6) - 0.3 * t / 200e-6, 0.005, delay=t).values.get("t1")
    assert t1 is None or t1.value == approx(30e-6, abs=2 * t1.stderr)


@pytest.mark.parametrize("points", [49, 121])
@pytest.mark.parametrize("reach", [4, 12])
def test_periodic_drag_curves_give_the_common_minimum_or_name_its_equals(reach, points):
    rows = grid(n_pairs=[1, 3, 5], beta=np.linspace(-reach, reach, points))
    p = 0.5 - 0.5 * np.cos(2 * np.pi * rows["n_pairs"] * 0.1 * (rows["beta"] - 0.8))
    found = analysed("fine_drag", p, **rows)
    if reach == 4:
        assert found.values["beta"].value == approx(0.8, abs=0.01)
    else:
        assert found.failure.diagnosis == "several_peaks"
        named = [float(number) for number in re.findall(r"-?\d+\.?\d*", found.failure.reason)]
        assert approx(0.8, abs=0.02) in named and approx(-9.2, abs=0.02) in named


def lorentzian(f, centre, width):
    return 1 / (1 + (2 * (f - centre) / width) ** 2)


@pytest.mark.parametrize("name", ["resonator_spectroscopy", "qubit_spectroscopy"])
@settings(derandomize=True, max_examples=10, deadline=None)
@given(sign=st.sampled_from([1, -1]), scale=st.floats(1e-6, 1e6), slope=st.floats(-0.3, 0.3))
def test_a_line_is_found_as_dip_or_peak_at_any_scale_and_slope(name, sign, scale, slope):
    f = np.linspace(7.09e9, 7.11e9, 201)
    signal = 1 + sign * 0.5 * lorentzian(f, 7.102e9, 1e6) + slope * np.linspace(0, 1, 201)
    values = analysed(name, scale * signal, 0.01 * scale, frequency=f).values
    assert values["frequency"].value == approx(7.102e9, abs=1e5)
    assert name == "qubit_spectroscopy" or values["linewidth"].value == approx(1e6, rel=0.15)


def test_ripple_is_no_resonator():
    f = np.arange(7e9, 7.25e9, 0.2e6)
    ripple = 1 + 0.2 * np.sin(2 * np.pi * f / 40e6)
    dips = np.prod([1 - 0.5 * lorentzian(f, centre, 1e6) for centre in (7.05e9, 7.12e9, 7.2e9)], axis=0)
    failure = analysed("resonator_spectroscopy", ripple * dips, frequency=f).failure
    named = [float(number) for number in re.findall(r"([\d.]+) GHz", failure.reason)]
    assert failure.diagnosis == "several_lines" and named == approx([7.05, 7.12, 7.2], abs=1e-4)
    for points in (150, 300, len(f)):
        assert not analysed("resonator_spectroscopy", ripple[:points], frequency=f[:points]).success


@pytest.mark.parametrize("name", ["resonator_spectroscopy", "qubit_spectroscopy"])
def test_a_jump_or_a_lone_point_is_no_line(name):
    f = np.linspace(7e9, 7.05e9, 101)
    assert not analysed(name, 1 + 0.2 * (f > 7.02e9), frequency=f).success
    assert analysed(name, 1 + 0.5 * (f == f[40]), frequency=f).failure.diagnosis == "sampling_too_coarse"


@pytest.mark.parametrize("stop", [5.1e9, 5.0e9, 4.997e9])
def test_the_taller_two_photon_line_is_never_the_qubit(stop):
    f = np.arange(4.8e9, stop, 0.5e6)
    signal = 0.8 * lorentzian(f, 4.9e9, 3e6) + 0.5 * lorentzian(f, 5e9, 20e6)
    found = analysed("qubit_spectroscopy", signal, frequency=f)
    assert found.success == (stop == 5.1e9)
    assert not found.success or found.values["frequency"].value == approx(5e9, abs=5e5)


@pytest.mark.parametrize("name", ["resonator_spectroscopy", "qubit_spectroscopy"])
def test_a_wandering_level_is_no_line(name):
    f = np.linspace(5e9, 5.1e9, 51)
    for seed in range(15, 35):
        walk = 20 + np.cumsum(np.random.default_rng(seed).normal(0, 0.5, 51))
        assert not analysed(name, walk, 0.5, seed + 100, frequency=f).success


@pytest.mark.parametrize(("rows", "levels"), [([-4, -3, -2, -1], [0, 0, 1, 1]), ([-1], [1]), ([0], [0])])
def test_calibration_points_at_the_ends_do_not_spoil_a_decay(rows, levels):
    t = np.linspace(0, 100e-6, 51)
    p = np.exp(-t / 20e-6)
    p[rows] = levels
    found = analysed("t1", p, delay=t)
    assert found.values["t1"].value == approx(20e-6, rel=0.05)
    assert len(found.plot.panels[0].series[0].x) == 51


def test_a_slightly_stretched_echo_passes_with_an_error_that_covers_it():
    t = np.linspace(0, 100e-6, 51)
    t2 = analysed("echo", np.exp(-((t / 20e-6) ** 1.2)), 0.003, delay=t).values["t2_echo"]
    assert t2.value == approx(20e-6, abs=2 * t2.stderr)


def test_a_magnitude_alone_gives_no_lifetime(tmp_path):
    rows = "".join(f"{t},{abs(0.1 + 0.6j + np.exp(-t / 20))}\n" for t in range(0, 100, 2))
    (tmp_path / "t1.csv").write_text(f"delay_us,magnitude\n{rows}")
    found = analysis_of("t1", read_trace(tmp_path / "t1.csv", BUILT_IN["t1"]))
    assert found.failure.diagnosis == "phase_missing" and not found.values


def test_fringes_about_a_drifting_level_are_no_beating():
    t = np.linspace(0, 30e-6, 61)
    p = np.cos(2 * np.pi * 250e3 * t) * np.exp(-t / 15e-6) / 2 + 0.2 * t / 30e-6
    values = analysed("ramsey", p, delay=t).values
    assert values["fringe_frequency"].value == approx(250e3, abs=1e3)
    assert values["t2_star"].value == approx(15e-6, rel=0.1)


def test_flat_curves_at_different_levels_are_no_signal():
    rows = grid(n_pairs=[1, 3, 5], beta=np.linspace(-1, 1, 41))
    assert analysed("fine_drag", 0.02 * rows["n_pairs"] ** 2, **rows).failure.diagnosis == "no_signal"


def test_the_minimum_in_the_sweep_goes_before_its_repeat_outside():
    beta = np.arange(-1, 1.6, 0.25)
    found = analysed("fine_drag", -np.cos(0.6 * np.pi * (beta - 0.333)), beta=beta, n_pairs=0 * beta + 3)
    assert found.values["beta"].value == approx(0.333, abs=0.02)


def test_a_line_across_a_drifting_quadrature_is_found():
    f = np.linspace(5e9, 5.02e9, 201)
    drift = 0.3 * np.linspace(-1, 1, 201) + np.random.default_rng(1).normal(0, 0.01, 201)
    signal = 0.3 * lorentzian(f, 5.011e9, 1e6) + 1j * drift
    values = analysed("qubit_spectroscopy", signal, frequency=f).values
    assert values["frequency"].value == approx(5.011e9, abs=1e5)


def test_blobs_stretched_sideways_are_no_third_cloud():
    state = np.repeat([0, 1], 1000)
    shots = state + 0.7j * np.random.default_rng(1).normal(size=2000)
    values = analysed("readout", shots, 0.25, prepared_state=state).values
    assert values["assignment_fidelity"].value == approx(0.977, abs=0.01)
