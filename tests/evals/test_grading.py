import math

import pytest

from tunegraph.evals import trials, tune_up
from tunegraph.tools.errors import InputError


@pytest.mark.parametrize(
    ("status", "over_limit", "calibrated", "false_success"),
    [
        ("complete", 1.1, True, False),
        ("complete", 1.3, False, True),
        ("complete", math.nan, False, True),
        ("failed", 1.0, False, False),
        ("failed", 50.0, False, False),
    ],
)
def test_a_run_is_graded_by_its_status_and_its_true_error(status, over_limit, calibrated, false_success):
    graded = {"status": status, "over_limit": over_limit}
    assert (trials.is_calibrated(graded), trials.is_false_success(graded)) == (calibrated, false_success)


def test_a_procedure_that_never_measures_its_qubit_is_refused(tmp_path):
    (file := tmp_path / "mine.md").write_text("# Mine on `dut`\n- Measure T1 on Q1\n")
    with pytest.raises(InputError, match="measured nothing on Q2"):
        tune_up.evaluate(1, first_seed=1, procedure=file)
