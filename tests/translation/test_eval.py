import hashlib
import json
from pathlib import Path

import pytest

from tunegraph.evals.translation import HELD_OUT, TUNING, evaluate, read_cases
from tunegraph.evals.trials import scratch_lab
from tunegraph.tools.errors import InputError

T1 = {"text": "T1 on Q1 up to 30 us", "experiment": "t1", "arguments": {"qubits": ["Q1"], "stop": 3e-5}}


@pytest.fixture(scope="module")
def lab():
    with scratch_lab() as lab:
        yield lab


def test_instructions_in_many_voices(lab):
    assert evaluate(lab, Path(__file__).with_name("voices.jsonl")).details["mistakes"] == []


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


def test_the_split_follows_its_rule():
    for path, held_out in ((HELD_OUT, True), (TUNING, False)):
        digests = [hashlib.sha256(case.text.encode()).digest() for case in read_cases(path)]
        assert {digest[0] % 3 == 0 for digest in digests} == {held_out}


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
