"""The manual's examples run, page by page and in order, and its links lead somewhere."""

import re
import shlex
import signal
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tunegraph.cli.app import run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
FOLLOWED_ELSEWHERE = {"own-lab.md"}  # a guide whose reader edits files between the examples


def examples(page):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return [
        (token.info, token.content)
        for before, token in zip(tokens, tokens[1:], strict=False)
        if token.info in ("sh", "python") and not before.content.startswith("<!-- not run")
    ]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if examples(page) and page.name not in FOLLOWED_ELSEWHERE],
    ids=lambda page: page.name,
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    names = {"__name__": "example"}
    for language, code in examples(page):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)  # noqa: S102
            continue
        for line in code.splitlines():
            words = shlex.split(line.removeprefix("uv run "), comments=True)
            if words != ["pytest"]:
                assert words[0] == "tunegraph", line
                monkeypatch.setattr(sys, "argv", words)
                with pytest.raises(SystemExit) as ended:
                    run()
                assert ended.value.code == 0, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_heading(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings], (
                link
            )
