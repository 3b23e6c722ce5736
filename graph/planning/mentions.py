"""Which step or experiment words such as "the Ramsey" speak of."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import TypeVar

from ...tools.experiment import Tool
from .gist import stem
from .vocabulary import WORDS

_GENERAL = {
    stem(word)
    for word in f"{WORDS['general']} {WORDS['verbs']}".replace("benchmark", "").split()
    + re.findall(r"(?:^|,\s)(\w+)(?=,)", f"{WORDS['idle']}, {WORDS['asides']}")
}
_VARIANTS = {stem(word) for word in WORDS["variants"].split()}
_SHORT = {
    "rb": "randomized benchmarking",
    "randomised": "randomized",
    "spec": "spectroscopy",
    "res": "resonator",
}
_BEFORE_ARGUMENTS = re.compile(r"\b(?:at|to|with|using|use|as|twice|half|times|\w*sweep\w*|stop\w*|take)\b")

Item = TypeVar("Item")


@lru_cache(maxsize=10_000)
def naming_words(text: str) -> frozenset[str]:
    """The words that tell one step from another: "ramsey" in "the Ramsey experiment"."""
    words = re.findall(r"[^\W_]+", re.sub(r"-|(?<=ping) |\b\d+\b", "", text.lower()))
    return frozenset(stem(part) for word in words for part in (_SHORT.get(word) or word).split()) - _GENERAL


def title_name(title: str) -> str:
    """Gives "Decay scan" for "Decay scan of `dut` up to `window`"."""
    return re.sub(r"(?: (?:on|of|for|at|with))? [(`].*", "", title)


def named(
    name: str, items: Sequence[Item], words_of: Callable[[Item], str] = attrgetter("words")
) -> list[Item]:
    """The items that have all the words of a name. "The DRAG" is a fine DRAG only if there is no other."""
    wanted = naming_words(name)
    found = [item for item in items if wanted and wanted <= naming_words(words_of(item))]
    return [item for item in found if not (naming_words(words_of(item)) - wanted) & _VARIANTS] or found


class Experiments:
    def __init__(self, tools: Collection[type[Tool]]) -> None:
        self._values = {tool.name: list(tool.outputs) for tool in tools}
        self.values = {value for values in self._values.values() for value in values}
        self._names = [
            (words, tool.name)
            for tool in tools
            for name in (tool.name, *tool.aliases)
            if (words := naming_words(name))
        ]

    def sole_value(self, words: str) -> str:
        """The value that an action gives, if it gives just one."""
        values = [value for experiment in self.named_in(words) for value in self._values[experiment]]
        return values[0] if len(values) == 1 else ""

    def differ(self, first: str, second: str) -> bool:
        """Whether the second words ask for another experiment, as "stop at twice the T1" does not."""
        head = _BEFORE_ARGUMENTS.split(second)[0]
        return bool(self.named_in(first) and self.named_in(head) - self.named_in(first))

    def named_in(self, text: str) -> set[str]:
        words = naming_words(text)
        return {experiment for name, experiment in self._names if name <= words}
