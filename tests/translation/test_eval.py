import json

import pytest

from tunegraph.evals.judge.examples import examples_of
from tunegraph.evals.translation import HELD_OUT, TUNING, evaluate, read_cases
from tunegraph.evals.trials import scratch_lab
from tunegraph.tools.errors import InputError

T1 = {"text": "T1 on Q1 up to 30 us", "experiment": "t1", "arguments": {"qubits": ["Q1"], "stop": 3e-5}}


@pytest.fixture(scope="module")
def lab():
    with scratch_lab() as lab:
        yield lab


def test_the_tuning_cases_stay_right(lab):
    # The embedding model's last digits depend on the processor, so a case near the threshold may tip.
    details = evaluate(lab, TUNING).details
    assert details["accuracy"] > 0.99 and details["wrong_acceptances"] <= 1, details["mistakes"]


def test_each_kind_of_mistake_is_counted(lab, tmp_path):
    cases = [
        T1,
        T1 | {"arguments": {"qubits": ["Q1"], "stop": 30}},
        T1 | {"experiment": "echo"},
        T1 | {"text": "T1 on Q99"},
        {"text": "T1 on Q99", "refuse": True},
        {"text": "Fully calibrate Q2", "procedure": "Fully calibrate", "arguments": {"qubits": ["Q2"]}},
    ]
    path = tmp_path / "cases.jsonl"
    path.write_text("\r\n\r\n".join(map(json.dumps, cases)), encoding="utf-8-sig")
    details = evaluate(lab, path).details
    assert (details["accuracy"], details["wrong_acceptances"], len(details["mistakes"])) == (0.5, 2, 3)
    assert details["refusals"] == {"due": 1, "right": 1, "needless": 1}
    assert {(one["expected"], one["got"]) for one in details["confusions"]} == {
        ("echo", "t1"),
        ("t1", "refused"),
    }


def test_a_sample_is_even_and_shows_no_held_out_case(lab):
    details = evaluate(lab, limit=10).details
    assert details["cases"] == 10
    assert len(details["by_experiment"]) > 5
    assert "mistakes" not in details


def test_no_held_out_case_is_trained_on():
    def texts(*paths):
        return {case.text.casefold() for path in paths for case in read_cases(path)}

    training = list(HELD_OUT.parents[1].glob("judge/cases/**/*.jsonl"))
    assert training and not texts(HELD_OUT) & texts(TUNING, *training)


def test_a_case_teaches_the_judge_its_one_right_reading(tmp_path):
    refused = {"text": "T1 on Q1 in the dark", "refuse": True, "causes": ["in the dark"]}
    (path := tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, (T1, refused))))
    examples = list(examples_of(path))
    (right,) = (example for example in examples if example.is_right)
    assert right.choices.tolist() == [[False, False, True, False, False, False]]  # shots, start, stop, ...
    (blamed,) = (example for example in examples if example.is_meant and not example.is_right)
    assert blamed.causes.tolist() == [False] * 3 + [True] * 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no cases"),
        (b"\xff\xfe{", "UTF-8"),
        (b"\nT1 on Q1", "line 2: Invalid JSON"),
        (b'{"text": "T1"}', "exactly one of"),
        (b'{"text": "T1", "expriment": "t1"}', "expriment"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(lab, tmp_path, content, cause):
    (path := tmp_path / "cases.jsonl").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        evaluate(lab, path)
