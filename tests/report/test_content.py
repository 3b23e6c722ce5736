import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tunegraph import report
from tunegraph.graph import Hooks, Lab
from tunegraph.report import charts, flow, layout, numbers, summary
from tunegraph.report.history import plot_of
from tunegraph.report.pages import plot_page
from tunegraph.store import Change, StoreError
from tunegraph.tools.experiment import Experiment
from tunegraph.tools.plots import Axis, Chart, Matrix, Picture, Plot, Series
from tunegraph.tools.results import Analysis, Check, Trace

quick = settings(derandomize=True, max_examples=40, deadline=None)


@pytest.mark.parametrize(
    ("value", "stderr", "unit", "text"),
    [
        (-1.72923e6, 240.0, "Hz", "-1.72923 ± 0.00024 MHz"),
        (4.88801458e9, 99.7, "Hz", "4.88801458(10) GHz"),
        (121.84e-6, 2.94e-6, "s", "121.8 ± 2.9 µs"),
        (2.426e-4, 6.9e-6, "", "(2.426 ± 0.069)e-4"),
        (-0.2, 104.0, "Hz", "0 ± 100 Hz"),
        (0.3326, 0.0, "full_scale", "0.3326"),
        (999.999e-9, 0.0, "s", "1 µs"),
        (0.999987, math.nan, "", "0.999987"),
    ],
)
def test_a_value_and_its_error_share_a_unit_and_their_digits(value, stderr, unit, text):
    assert numbers.measured(value, stderr, unit) == text


def test_a_stored_correction_carries_the_error_of_the_measurement_behind_it(store, good):
    errors = {c.name: stderr for c, stderr in summary.moves(good, store.parameters.of_run(good.id))}
    last = {step.experiment: step.values for step in good.steps}
    assert errors["frequency"] == last["ramsey"]["detuning"]["stderr"]
    assert errors["pi_amplitude"] == last["pingpong"]["amplitude_offset"]["stderr"]
    assert errors["error_per_clifford"] == last["randomized_benchmarking"]["error_per_clifford"]["stderr"]


def edges(run):
    """The edges drawn, by the stages at their ends, and whether each was taken."""
    drawn = flow.flow_of(run.plan, run)
    return {(line.start, line.end): line.taken for line in drawn.lines}


def test_the_path_taken_is_told_apart_from_the_rest(failed):
    assert edges(failed) == {
        ("1", "2"): True,
        ("2", "3"): True,
        ("3", "complete"): True,
        ("1", "failed"): True,
        ("1", "3"): False,
    }


def test_the_path_goes_through_nested_procedures_and_past_other_qubits_stages(home):
    text = """# Both

## Steps
1. Look at Q1. If it fails, go to step 3.
2. Measure T1 on Q2.
3. Run an echo experiment on Q2.

# Look at `dut`

## Steps
1. Measure T1 on `dut`. Do not retry.
2. Run an echo experiment on `dut`.
"""
    run = Lab.simulated(start="tuned", faults=["dead:Q1"], home=home).run(text)
    assert [step.path for step in run.trail] == ["1.1", "3"]
    assert {edge for edge, taken in edges(run).items() if taken} == {
        ("1", "1.1"),
        ("1.1", "3"),
        ("3", "complete"),
    }


def test_a_waiting_run_shows_its_question_and_a_bug_its_traceback(tmp_path):
    class Broken(Hooks):
        def before_acquisition(self, acquisition):
            raise ZeroDivisionError("<i>oops</i>")

    waiting = (
        Lab.simulated(home=tmp_path, approval={"writes": True})
        .run("Rabi on Q1")
        .report()
        .read_text(encoding="utf-8")
    )
    assert "Store what rabi found?" in waiting and "tunegraph resume 1 --approve" in waiting
    broken = (
        Lab.simulated(home=tmp_path, hooks=[Broken()]).run("Rabi on Q1").report().read_text(encoding="utf-8")
    )
    assert "Traceback" in broken and "&lt;i&gt;oops" in broken and "<i>oops" not in broken


def test_a_labs_own_picture_a_stage_on_no_qubit_and_model_use_are_shown(tmp_path):
    class Snapshot(Experiment):
        """Take a snapshot of the fridge."""

        acts_on = "nothing"

        def job(self):
            return None

        def measure(self, result):
            return Trace({}, np.zeros(1))

        def analyse(self, trace):
            plot = Plot(panels=[Picture(title="<u>", png_base64='AAAA" onerror="x')])
            return Analysis({}, [Check("cold", True, "It is cold.")], plot)

    lab = Lab.simulated(home=tmp_path, tools=[Snapshot])
    run = lab.run(
        "1. Take a snapshot of the fridge.\n2. Measure T1 on Q1.\n3. Take a snapshot of the fridge."
    )
    lab.store.runs.add_model_call(run.id, "inspector", 1500, 20, None)
    page = run.report().read_text(encoding="utf-8")
    assert "data:image/png;base64,AAAA&#34;" in page and "<u>" not in page
    assert "<td>inspector</td><td>1</td><td>1,500</td><td>20</td><td>price unknown</td>" in page
    assert edges(run) == {("1", "2"): True, ("2", "3"): True, ("3", "complete"): True}


def test_a_report_that_cannot_be_written_leaves_nothing_behind(store, good, tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(StoreError, match="taken"):
        report.write(store, good.id, tmp_path / "taken")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def chart_of(x, y, style="points", log=False):
    series = [Series(x=x, y=y, style=style)]
    return Chart(x=Axis(label="x", unit="Hz", log=log), y=Axis(label="y", log=log), series=series)


def pixels(series):
    return np.cumsum(np.array(re.findall(r"(-?\d+) (-?\d+)", series["path"]), float), axis=0) / charts.GRAIN


any_number = st.floats(-1e100, 1e100) | st.sampled_from([math.nan, math.inf])


@quick
@given(st.lists(any_number, max_size=5), st.lists(any_number, max_size=5), st.booleans())
def test_any_numbers_are_drawn_inside_the_frame(x, y, log):
    plot = Plot(panels=[chart_of(x, y, log=log), Matrix(rows=["a"], columns=["b", "c"], cells=[x])])
    assert "nan" not in plot_page("", plot.model_dump()).split("<main")[1]
    panel = charts.panels_of(plot.model_dump())[0]
    for across, down in pixels(panel["series"][0]):
        assert panel["x"].start <= across <= panel["x"].end and panel["y"].end <= down <= panel["y"].start


def test_a_thinned_line_stays_on_its_curve():
    x = np.linspace(0, 30, 3000)
    y = np.cos(x) * np.exp(-x / 10)
    (panel,) = charts.panels_of(Plot(panels=[chart_of(x.tolist(), y.tolist(), "line")]).model_dump())
    line = pixels(panel["series"][0])
    assert len(line) < 200
    assert np.abs(np.interp(panel["x"].place(x), *line.T) - panel["y"].place(y)).max() < 2


@quick
@given(st.integers(1, 30), st.lists(st.tuples(st.integers(0, 29), st.integers(0, 29)), max_size=40))
def test_every_qubit_of_any_chip_gets_a_cell_of_its_own(size, pairs):
    couplings = {(f"Q{a}", f"Q{b}") for a, b in pairs if a < b < size}
    cells = layout.cells_of([f"Q{n}" for n in range(size)], sorted(couplings))
    assert len(set(cells.values())) == size and min(min(cell) for cell in cells.values()) == 0


def test_a_chip_that_is_not_named_row_by_row_still_has_neighbours_side_by_side():
    names = np.random.default_rng(0).permutation(48).astype(str).reshape(6, 8)
    couplings = [(names[r, c], names[r, c + 1]) for r in range(6) for c in range(7)]
    couplings += [(names[r, c], names[r + 1, c]) for r in range(5) for c in range(r % 2, 8, 2)]
    cells = layout.cells_of(sorted(names.ravel()), couplings)
    assert max(math.dist(cells[a], cells[b]) for a, b in couplings) < 3.2


def test_history_holds_each_value_until_the_next_and_has_a_gap_where_there_was_none():
    values = [(0, 1e-4), (7200, None), (10800, 2e-4), (14400, 3e-4)]
    (chart,) = Plot.model_validate(plot_of([Change("Q1", "t1", None, v, "s", t) for t, v in values])).panels
    assert chart.x.unit == "hours"
    assert [series.x for series in chart.series] == [[0, 3, 4], [0, 2], [3, 4, 4, 4]]
