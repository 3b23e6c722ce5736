"""Markdown as people save it."""

import pytest

from tunegraph.knowledge_base.procedures import MAX_BYTES, MAX_STEPS, parse_procedures, read_procedures
from tunegraph.tools.errors import InputError

CLEAN = """# Check `dut`

## Background

For mornings.

## Steps

1. Run T1 on `dut`
2. Run echo with 500 shots

## Results

Report T1.
"""


def content(procedure):
    steps = [step.text for step in procedure.steps]
    return procedure.title, procedure.variables, procedure.background, steps, procedure.results


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("## Steps", "## STEPS:").replace("## Results", "**Result:**"),
        CLEAN.replace("# ", "#"),
        CLEAN.replace("1. ", "1) ").replace("2. ", "\n2) "),
        CLEAN.replace("1. ", "* ").replace("2. ", "* [ ] "),
        CLEAN.replace("1. ", "• ").replace("2. ", "• "),
        CLEAN.replace("1. ", "Step 1: ").replace("2. ", "**Step 2:** "),
        CLEAN.replace("1. ", "").replace("2. ", "").replace("with ", "with\n"),
        CLEAN.replace("1. ", "    1. ").replace("2. ", "    2. "),
        CLEAN.replace("with 500", "\n   with **500**"),
        CLEAN.replace("2. ", "<!-- 2. Run Rabi\n-->\n2. "),
        "---\nauthor: someone\n---\n" + CLEAN,
    ],
)
def test_a_file_as_saved_reads_like_the_clean_one(tmp_path, text):
    path = tmp_path / "check.md"
    path.write_bytes(text.encode())
    (procedure,) = read_procedures(path)
    steps = ["Run T1 on `dut`", "Run echo with 500 shots"]
    assert content(procedure) == ("Check `dut`", ("dut",), "For mornings.", steps, "Report T1.")
    assert "Run echo" in text.splitlines()[procedure.steps[1].line - 1]


def test_sub_bullets_and_numbers_are_kept_even_if_indented_too_little():
    (procedure,) = parse_procedures("3. Run T1\n  - Retry once\n4. If 2*T1 exceeds T2*, stop")
    assert [(step.number, step.text, len(step.children)) for step in procedure.steps] == [
        (3, "Run T1", 1),
        (4, "If 2*T1 exceeds T2*, stop", 0),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no steps"),
        ("# Check\n## Steps\n- Run T1\n## Afterwards\n- Run echo", "line 5: this list"),
        ("- Run T1\n<!-- later\n- Run echo", "line 2: this comment"),
        ("- Run T1\n" * (MAX_STEPS + 1), "at most 500 steps"),
        ("".join("  " * depth + "- Run T1\n" for depth in range(30)), "levels deep"),
        ("x" * (MAX_BYTES + 1), "larger than"),
    ],
    ids=range(6),
)
def test_nothing_is_left_out_in_silence(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_procedures(text)


def test_a_missing_or_binary_file_is_named(tmp_path):
    path = tmp_path / "check.md"
    with pytest.raises(InputError, match="Cannot read .*check.md"):
        read_procedures(path)
    path.write_text(CLEAN, encoding="utf-16")
    with pytest.raises(InputError, match="not UTF-8"):
        read_procedures(path)
