"""Reads procedures from Markdown: titles, sections and steps. What a step means is the planner's job."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from ..tools.errors import InputError
from ..tools.text_files import read_text
from .tidying import SECTIONS, place_of, tidy

MAX_BYTES = 256_000
MAX_STEPS = 500
"""In one procedure, sub-bullets included."""
MAX_INDENTS = 6
MAX_STEP_LENGTH = 4_000
WRAP_WIDTH = 50
"""A longer line may have been wrapped."""

_SECTION = re.compile("|".join(f"(?P<{name}>{words})" for name, words in SECTIONS.items()), re.I)
_NUMBERED = re.compile(
    r"(?:(?:step|stage) ?(\d{1,6}) ?(?:[:.)]|[-–—] )|\((\d{1,6})\)|(\d{1,6})[.):](?!\d)) ?", re.I
)
_DESCRIPTION = re.compile(
    r"(?:use )?this (?:procedure|routine|recipe|document|file|calibration)\b(?!.*\b(?:fail|succe|retr|must))",
    re.I,
)
ENDS_OPEN = re.compile(r"(?:[,=(]|\b(?:and|or|an?|the|of|to|on|at|with|from|for|is|if|than|by|then))$", re.I)
_CONTINUES = re.compile(r"[\d(]|(?:and|or|of|to|on|at|with|from|is|than|by|using|until|times)\b")

# Indented code is off because people indent whole lists, and HTML because "<" means "less than".
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable(["code", "reference"])


@dataclass(frozen=True)
class Step:
    text: str
    line: int
    number: int | None = None
    """The number written before it, if any."""
    children: tuple["Step", ...] = ()
    """Its sub-bullets."""


@dataclass(frozen=True)
class Procedure:
    title: str
    """As written, with its variables in backticks. Empty if the text has steps alone."""
    variables: tuple[str, ...]
    """Those of the title, in order."""
    background: str
    steps: tuple[Step, ...]
    results: str
    source: str = ""
    """The file that it came from, if any."""
    results_line: int = 0
    others: tuple[str, ...] = ()
    """The titles of the other procedures in its file."""

    def place(self, line: int) -> str:
        """The file and line, for a message. Empty for a one-line text, which needs no pointing into."""
        is_one_line = not (
            self.source or self.title or self.results or self.steps[1:] or self.steps[0].children
        )
        return "" if is_one_line else place_of(self.source, line)


def read_procedures(path: Path) -> list[Procedure]:
    """The procedures of a Markdown file, in order. There is at least one."""
    return parse_procedures(read_text(path, MAX_BYTES), str(path))


def parse_procedures(text: str, source: str = "") -> list[Procedure]:
    """The procedures of a Markdown text, in order. There is at least one."""
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise InputError(f"{source or 'The text'} is larger than the limit of {MAX_BYTES // 1000} kB.")
    outlines = [_Outline(source)]
    title_level = None
    for block in _blocks(tidy(text, source), source):
        if block.type != "heading":
            outlines[-1].add(block)
            continue
        heading, level = _words(block).replace("\n", " ").rstrip(" :"), int(block.tag[1])
        if section := _SECTION.fullmatch(_NUMBERED.sub("", heading, count=1)):
            outlines[-1].open(section.lastgroup or "")
        elif _NUMBERED.match(heading) and level > 1:
            outlines[-1].add_heading_step(_step(heading, _line(block)))
        elif level <= (title_level or level) and (level == 1 or outlines[-1].section != "steps"):
            title_level = level
            outlines.append(_Outline(source, heading, _line(block)))
        else:
            outlines[-1].add_subheading(heading, level)
    if len(outlines) > 1 and not (outlines[0].opens_with_list or "steps" in outlines[0].parts):
        del outlines[0]  # Prose above the first title is about the file.
    titles = [outline.title for outline in outlines if outline.title]
    return [outline.procedure(tuple(t for t in titles if t != outline.title)) for outline in outlines]


@dataclass
class _Outline:
    """A procedure while its blocks come in."""

    source: str
    title: str = ""
    line: int = 1
    section: str = "opening"
    parts: dict[str, list[Step]] = field(default_factory=lambda: {"opening": []})
    opens_with_list: bool = False
    under_heading_step: bool = False

    def open(self, section: str) -> None:
        self.section, self.under_heading_step = section, False
        self.parts.setdefault(section, [])

    def add_subheading(self, heading: str, level: int) -> None:
        """A third-level heading only groups what follows. Others open a section that we do not know."""
        if level <= 2:
            self.open(f"'{heading}'")

    def add_heading_step(self, step: Step) -> None:
        self.open("steps")
        self.parts["steps"].append(step)
        self.under_heading_step = True

    def add(self, block: SyntaxTreeNode) -> None:
        steps = self.parts[self.section]
        if block.type.endswith("_list"):
            self.opens_with_list |= self.section == "opening"
            if self.section not in (*SECTIONS, "opening"):
                raise InputError(
                    f"{place_of(self.source, _line(block))}: this list is under {self.section}, so it would "
                    "not run. Put it under '## Steps', or under '## Background' if it is not meant to."
                )
        if self.under_heading_step or (steps and _is_below(block, steps[-1])):
            steps[-1] = replace(steps[-1], children=(*steps[-1].children, *_read(block, [])))
        else:
            _read(block, steps)

    def procedure(self, others: tuple[str, ...]) -> Procedure:
        opening, background = self.parts["opening"], self.parts.get("background", [])
        if "steps" in self.parts and not self.opens_with_list:
            background, opening = opening + background, []
        written = opening + self.parts.get("steps", [])
        remarks = [step for step in written if _is_remark(step)]
        steps = [step for step in written if not _is_remark(step)]
        if not steps:
            name = f"'{self.title}'" if self.title else "the text"
            raise InputError(f"{place_of(self.source, self.line)}: {name} has no steps.")
        self._check_limits(steps)
        results = self.parts.get("results", [])
        return Procedure(
            self.title,
            tuple(dict.fromkeys(re.findall(r"`(\w+)`", self.title))),
            _prose(background + remarks, " "),
            tuple(steps),
            _prose(results, "\n"),
            self.source,
            results[0].line if results else 0,
            others,
        )

    def _check_limits(self, steps: list[Step]) -> None:
        waiting = [(step, 1) for step in steps]
        for count, (step, depth) in enumerate(waiting, 1):
            place = place_of(self.source, step.line)
            if count > MAX_STEPS:
                raise InputError(f"{place}: a procedure may have at most {MAX_STEPS} steps.")
            if depth > MAX_INDENTS:
                raise InputError(f"{place}: lists may be at most {MAX_INDENTS} levels deep.")
            if len(step.text) > MAX_STEP_LENGTH:
                raise InputError(f"{place}: a step may have at most {MAX_STEP_LENGTH} characters.")
            waiting += [(child, depth + 1) for child in step.children]


def _blocks(text: str, source: str) -> list[SyntaxTreeNode]:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_STEP_LENGTH:
            raise InputError(
                f"{place_of(source, number)}: a line may have at most {MAX_STEP_LENGTH} characters."
            )
    try:
        return SyntaxTreeNode(_MARKDOWN.parse(text)).children
    except RecursionError:
        raise InputError(f"{source or 'The text'} nests its emphasis too deeply.") from None


def _read(block: SyntaxTreeNode, steps: list[Step]) -> list[Step]:
    """Add a block's steps to those before it."""
    if block.type.endswith("_list"):
        for item in block.children:
            steps += _item(item)
    elif block.type == "fence" and steps:
        steps[-1] = replace(steps[-1], text=f"{steps[-1].text} {' '.join(block.content.split())}")
    elif block.type == "fence":
        steps += _lines(block.content, _line(block) + 1)
    elif block.type == "blockquote":
        for child in block.children:
            _read(child, steps)
    elif block.type != "hr":
        steps += _lines(_words(block), _line(block))
    return steps


def _is_below(block: SyntaxTreeNode, step: Step) -> bool:
    """Whether a list belongs to the step before it, although it is not indented far enough for Markdown."""
    after_number = block.type == "bullet_list" and step.number is not None
    return after_number or (block.type.endswith("_list") and step.text.endswith(":"))


def _item(item: SyntaxTreeNode) -> list[Step]:
    texts: list[str] = []
    children: list[Step] = []
    for block in item.children:
        if block.type.endswith("_list") or children:
            _read(block, children)
        else:
            texts.append(_words(block))
    text = re.sub(r"^\[[ xX]\] ", "", " ".join(" ".join(texts).split()))
    step = _step(text, _line(item), int(item.info) if item.info else None)
    return [replace(step, children=tuple(children))] if step.text or children else []


def _lines(text: str, first: int) -> list[Step]:
    """Lines without bullets: each is a step, unless it plainly goes on from the line above."""
    groups: list[tuple[int, list[str]]] = []
    lines = [" ".join(line.split()) for line in text.split("\n")]
    for number, (above, line) in enumerate(pairwise(["", *lines]), first):
        is_prose = len(above) > WRAP_WIDTH and groups[-1][1][0][0].isupper() and line[:1].islower()
        goes_on = (is_prose or _CONTINUES.match(line)) and not above.endswith(".")
        wrapped = goes_on or ENDS_OPEN.search(above[-20:])
        if above and wrapped and not _NUMBERED.match(line):
            groups[-1][1].append(line)
        elif line:
            groups.append((number, [line]))
    return [_step(" ".join(group), number) for number, group in groups]


def _step(text: str, line: int, number: int | None = None) -> Step:
    if prefix := _NUMBERED.match(text):
        return Step(text[prefix.end() :].strip(), line, int(prefix[prefix.lastindex or 0]))
    return Step(text, line, number)


def _words(node: SyntaxTreeNode) -> str:
    """A node's text without emphasis or links. Backticks stay, as they mark variables."""
    if node.type in ("softbreak", "hardbreak"):
        return "\n"
    if node.type == "code_inline":
        return f"`{node.content}`"
    if not node.children:
        return node.content
    parts = [""]
    for child in node.children:
        is_arithmetic = child.type == "em" and parts[-1][-1:].isalnum()  # as in "2*T1 exceeds T2*"
        parts.append(f"{child.markup}{_words(child)}{child.markup}" if is_arithmetic else _words(child))
    return "".join(parts)


def _is_remark(step: Step) -> bool:
    return step.number is None and not step.children and bool(_DESCRIPTION.match(step.text))


def _prose(steps: list[Step] | tuple[Step, ...], separator: str) -> str:
    parts = (part for step in steps for part in (step.text, _prose(step.children, separator)))
    return separator.join(part for part in parts if part)


def _line(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 1
