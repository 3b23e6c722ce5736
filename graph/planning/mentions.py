"""Which step or experiment words such as "the Ramsey" speak of."""

import re
from collections.abc import Callable, Iterable, Sequence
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

Item = TypeVar("Item")


def naming_words(text: str) -> set[str]:
    """The words that tell one step from another: "ramsey" in "the Ramsey experiment"."""
    words = re.findall(r"[^\W_]+", re.sub(r"-|(?<=ping) |\b\d+\b", "", text.lower()))
    return {stem(part) for word in words for part in _SHORT.get(word, word).split()} - _GENERAL


def title_name(title: str) -> str:
    """ "Decay scan" for "Decay scan of `dut` up to `window`"."""
    return re.sub(r"(?: (?:on|of|for|at|with))? [(`].*", "", title)


def named(
    name: str, items: Sequence[Item], words_of: Callable[[Item], str] = attrgetter("words")
) -> list[Item]:
    """The items that have all the words of a name. "The DRAG" is a fine DRAG only if there is no other."""
    wanted = naming_words(name)
    found = [item for item in items if wanted and wanted <= naming_words(words_of(item))]
    return [item for item in found if not (naming_words(words_of(item)) - wanted) & _VARIANTS] or found


class Experiments:
    def __init__(self, tools: Iterable[type[Tool]]) -> None:
        self._names = [
            (words, tool.name)
            for tool in tools
            for name in (tool.name, *tool.aliases)
            if (words := naming_words(name))
        ]

    def differ(self, first: str, second: str) -> bool:
        """Whether the second words ask for another experiment, and not for the T1 of "stop at twice the T1"."""
        head = re.split(r"\b(?:at|to|with|using|use|as|twice|half|times|\w*sweep\w*|stop\w*|take)\b", second)[
            0
        ]
        return bool(self.named_in(first) and self.named_in(head) - self.named_in(first))

    def named_in(self, text: str) -> set[str]:
        words = naming_words(text)
        return {experiment for name, experiment in self._names if name <= words}
