"""Finds the written step that words such as "step 3", "the previous step" or "the Ramsey" stand for."""

from itertools import pairwise

from ...tools.errors import InputError
from .statements import Do, Mark, Statement, naming_words, walk
from .vocabulary import count_of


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
        first = count_of(parts["first"])
        last = count_of(parts.get("last", parts["first"]))
        joints = parts.get("through", "").lower().count(",") + ("and" in parts.get("through", "").lower())
        if not self._span(first) <= self._span(last) or (joints and last - first > joints):
            raise InputError(f"Steps {first} and {last} do not follow each other. Write 'steps 1 to 3'.")
        return first, last

    def named(self, name: str, current: int) -> int:
        """The only step with these words. Of several, the only one before the current step."""
        wanted = naming_words(name)
        found = [
            n
            for n in self.numbers
            if wanted and any(wanted <= naming_words(a.words) for a in self.actions(n))
        ]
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
