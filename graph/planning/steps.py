"""Finds the written step that words such as "step 3", "the previous step" or "the Ramsey" stand for."""

import re
from itertools import pairwise

from ...tools.errors import InputError
from .gist import Gist
from .mentions import named
from .statements import Do, Mark, Statement, walk


class Steps:
    """The numbered steps of a procedure. A step's label holds its index among the statements."""

    PREFIX = "top"
    FIRST = f"{PREFIX}:0"

    def __init__(self, statements: list[Statement]) -> None:
        self._statements = statements
        starts = {
            s.number: i for i, s in enumerate(statements) if isinstance(s, Mark) and s.number is not None
        }
        self.numbers = list(starts)
        self._spans = dict(zip(starts, pairwise([*starts.values(), len(statements)]), strict=True))

    def start(self, number: int) -> str:
        return f"{self.PREFIX}:{self._span(number)[0]}"

    def end(self, number: int) -> str:
        return f"{self.PREFIX}:{self._span(number)[1]}"

    def actions(self, number: int) -> list[Do]:
        return [s for s in walk(self._statements[slice(*self._span(number))]) if isinstance(s, Do)]

    def before(self, number: int, count: int = 1) -> int:
        index = self.numbers.index(number) - count if number in self.numbers else -1
        if index < 0:
            raise InputError("There is no such step before this one.")
        return self.numbers[index]

    def span_of(self, parts: dict[str, str]) -> tuple[int, int]:
        """The first and last step of "steps 2 to 4" or "steps 2 and 3"."""
        first, through = int(parts["first"]), Gist(parts["through"]).meanings
        last = int(through[-1]) if through else first
        is_list = {"comma", "and"} & {*through}
        listed = sum(word.isdecimal() for word in through)
        if not self._span(first) <= self._span(last) or (is_list and last - first > listed):
            raise InputError(f"Steps {first} and {last} do not follow each other. Write 'steps 1 to 3'.")
        return first, last

    def with_words(self, name: str) -> list[int]:
        actions = [(number, action.words) for number in self.numbers for action in self.actions(number)]
        label = re.compile(rf"{re.escape(name)}(?: \w+)? ?[:.–—-]", re.I)
        labelled = [n for n, (start, _) in self._spans.items() if label.match(self._statements[start].words)]
        return labelled or list(
            dict.fromkeys(number for number, _ in named(name, actions, lambda pair: pair[1]))
        )

    def named(self, name: str, current: int) -> int:
        """The only step with these words. Of several, the only one before the current step."""
        found = self.with_words(name)
        earlier = [number for number in found if number <= current]
        if len(found) != 1 and len(earlier) != 1:
            several = (
                f"It could be step {' or '.join(map(str, found[:5]))}" if found else "No step has those words"
            )
            raise InputError(f"Cannot tell which step '{name}' is. {several}: give its number.")
        return (earlier or found)[0]

    def _span(self, number: int) -> tuple[int, int]:
        if number not in self._spans:
            raise InputError(f"There is no step {number}. The last is step {max(self.numbers, default=0)}.")
        return self._spans[number]
