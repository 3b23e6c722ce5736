"""What a procedure says, as a tree: the embedded planner's reading before it is laid out as drafts."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from ...tools.errors import InputError
from .phrases import Phrase
from .verdicts import Test


@dataclass(frozen=True)
class Bound:
    count: int
    exact: bool = False
    """As in "3 times", and not in "at most 3 times"."""
    counts: Literal["", "all", "further"] = ""
    """Whether the first pass is part of the count, where the words say so."""

    def further(self, *, default_counts_all: bool) -> int:
        """How many passes follow the first."""
        if self.counts == "further" or not (self.counts or default_counts_all):
            return self.count
        if self.count == 0:
            raise InputError("A step cannot be run 0 times.")
        return self.count - 1


def read_bound(phrase: Phrase) -> Bound:
    count, exact = int(phrase.parts["count"]), phrase.kind == "bound" and not phrase.says("max|only|or|back")
    if phrase.says("more|again|retry") or (phrase.says("repeat|repetition|back") and not exact):
        return Bound(count, exact, "further")
    counts_all = phrase.kind != "bound" or phrase.says("total|try|run") or not phrase.says("time|N max? $")
    return Bound(count, exact, "all" if counts_all else "")


@dataclass(kw_only=True, eq=False)
class Statement:
    line: int
    words: str = ""


@dataclass(kw_only=True, eq=False)
class Mark(Statement):
    """The start of a written step. Sub-bullets and paragraphs beside a numbered list have no number."""

    number: int | None
    is_outer: bool = False


@dataclass(kw_only=True, eq=False)
class Do(Statement):
    sentence: int = 0
    is_implied: bool = False
    """As the RB of "before the RB, run DRAG" is: it runs here only if it is not the next action anyway."""
    approval: bool = False
    stores: bool = True
    names: dict[str, str] = field(default_factory=dict)


@dataclass(kw_only=True, eq=False)
class Argument(Statement):
    """For every action, as in "use 500 shots throughout"."""


@dataclass(kw_only=True, eq=False)
class NoStore(Statement):
    """As in "without storing the result"."""

    sentence: int = 0


@dataclass(kw_only=True, eq=False)
class To(Statement):
    """A jump that the words imply, to a draft's label."""

    label: str
    times: int | None = None


@dataclass(kw_only=True, eq=False)
class Report(Statement):
    """`words` are those after "report"."""


@dataclass(kw_only=True, eq=False)
class Ask(Statement):
    phrase: Phrase
    name: str = ""
    """The words after "ask me before"."""


@dataclass(kw_only=True, eq=False)
class Repeatable(Statement):
    bound: Bound | None = None
    until: Test | None = None
    tests_first: bool = False
    """Whether "until" is tested before the first pass too, as after a leading "while"."""


@dataclass(kw_only=True, eq=False)
class Retry(Repeatable):
    subject: str = ""
    sentence: int = 0


@dataclass(kw_only=True, eq=False)
class Goto(Repeatable):
    phrase: Phrase
    anyway: bool = False
    """Whether it is also taken after a failure of its subject."""
    subject: str = ""
    sentence: int = 0


@dataclass(kw_only=True, eq=False)
class Again(Repeatable):
    """Repeats what was written before it."""

    phrase: Phrase
    name: str = ""
    changes: str = ""


@dataclass(kw_only=True, eq=False)
class Block(Statement):
    body: list[Statement] = field(default_factory=list)


@dataclass(kw_only=True, eq=False)
class Loop(Repeatable, Block):
    pass


@dataclass(kw_only=True, eq=False)
class If(Block):
    test: Test
    sentence: int = 0
    is_demand: bool = False
    """Whether it stands for "check that ...", and fails only for want of an "otherwise"."""


@dataclass(kw_only=True, eq=False)
class Otherwise(Block):
    ran_out: bool = False
    """Whether it is about a loop whose count is used up, as "if it never gets there" is."""


@dataclass(kw_only=True, eq=False)
class Each(Block):
    """`words` are those after "for each"."""


@dataclass(kw_only=True, eq=False)
class Group(Block):
    """Sub-bullets under a heading."""


def walk(statements: list[Statement]) -> Iterator[Statement]:
    for statement in statements:
        yield statement
        if isinstance(statement, Block):
            yield from walk(statement.body)


def unmarked(statements: list[Statement]) -> list[Statement]:
    return [statement for statement in statements if not isinstance(statement, Mark)]
