"""The planning eval, and the cases that the planner was tuned on."""

import json

import pytest
from typer.testing import CliRunner

from tunegraph.cli.app import app
from tunegraph.evals import planning
from tunegraph.evals.trials import scratch_lab
from tunegraph.tools.errors import InputError

SAMPLE = 6  # every sixth case; `tunegraph eval planning` scores all

CASES = """
==
1. Measure T1 on Q1. Retry 4 times.
2. If T1 is below 50 us, run an echo on Q1 up to twice the T1.
> -> t1{retries=4} complete
> t1=2e-5 -> t1 echo{stop=4e-5} complete
> t1!F -> t1 failed
==
Run Rabi on Q1. If it fails, go to step 7.
> refuse
==
Run Rabi on Q1 and make coffee.
> -> rabi complete
==
Run Rabi on Q1. Retry once.
> -> rabi{retries=3} complete
==
Run Rabi on Q2.
> -> rabi complete
==
Run Rabi on Q1.
> refuse
"""


@pytest.fixture(scope="module")
def lab():
    with scratch_lab() as lab:
        yield lab


def test_the_tuning_cases_stay_right(lab):
    outcomes = [planning.judge(lab, case) for case in planning.read_cases(planning.TUNING)[::SAMPLE]]
    assert [(o.case.text, o.reason) for o in outcomes if o.kind != "right"] == []


def test_what_is_not_read_yet_is_never_misread(lab):
    outcomes = [planning.judge(lab, case) for case in planning.read_cases(planning.STILL_REFUSED)]
    assert [(o.case.text, o.reason) for o in outcomes if o.kind == "wrong"] == []


def test_the_command_tells_needless_refusals_from_wrong_plans(tmp_path):
    (tmp_path / "cases.txt").write_text(CASES)
    words = ["eval", "planning", "--cases", str(tmp_path / "cases.txt"), "--home", str(tmp_path), "--json"]
    scores = json.loads(CliRunner().invoke(app, words).stdout)
    assert (scores["cases"], scores["needless_refusals"], scores["wrong_plans"]) == (6, 1, 3)
    assert "coffee" in scores["mistakes"][0]["reason"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Run T1", "holds no cases"),
        ("==\nRun T1", "case 1: It needs a line"),
        ("==\nRun T1\n> -> t1", "must end with complete or failed"),
        ("==\nRun T1\n> t1!X -> t1 complete", "Cannot read 't1!X'"),
        ("==\nRun T1\n> t1=long -> t1 complete", "case 1"),
    ],
)
def test_a_faulty_file_is_refused(tmp_path, text, cause):
    (tmp_path / "cases.txt").write_text(text)
    with pytest.raises(InputError, match=cause):
        planning.read_cases(tmp_path / "cases.txt")
