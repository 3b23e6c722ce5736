"""The values that earlier stages give, and which of them some words stand for."""

import re
from dataclasses import dataclass

from ...tools.errors import InputError
from ...tools.experiment import Output, Tool
from ...tools.parameters import PARAMETERS
from ...tools.search import Search
from ..plan import Reference
from .vocabulary import WORDS, N, count_of

SEARCHING = "searching"
_SEARCHING = Output("whether the search has a point to measure", "", ("exp_continue", "search continues"))

_FILLERS_WORDS = """
the a an its their this that of measured fitted extracted estimated obtained resulting new latest last
reported observed returned current best advised proposed suggested found remaining final value result qubit s
"""
_FILLERS = frozenset(_FILLERS_WORDS.split())
_SYMBOLS = str.maketrans({"*": " star ", "π": "pi", "₁": "1", "₂": "2"})
STORED = re.compile(r"\b(?:stored|saved|recorded|old|last known|previously stored)\b", re.I)
_EARLIER = re.compile(r"\b(?:previous|earlier|first|initial|original)\b", re.I)
_FROM_STEP = re.compile(rf"(?:\b(?:from|in|of|at) )?\b(?:step|stage) ({N})\b(?:'s)?", re.I)
FROM_LATEST_STEP = re.compile(
    r"(?: (?:measured|found|obtained))? (?:from|in) the (?:previous|last) (?:step|stage)\b", re.I
)
THE_RESULT = re.compile(
    r"it|this|that|(?:(?:the|this|that|its) +)?(?:(?:measured|fitted|resulting) )?(?:result|value"
    r"|number)(?: found)?",
    re.I,
)
_OF_QUBIT = re.compile(r" (?:of|on|for) (`\w+`|[A-Za-z]+\d+(?:-[A-Za-z]+\d+)?)$|^(`\w+`|\w+\d)'s ")


@dataclass(frozen=True)
class Given:
    """A value that a stage gives."""

    name: str
    output: Output
    tool: type[Tool]
    path: str
    targets: list[list[str]]
    step: int = 0
    """The written step, if it is one of the procedure at hand."""


@dataclass(frozen=True)
class Found:
    reference: Reference
    output: Output
    given: Given | None = None

    @property
    def tied(self) -> Reference:
        """To the stage that gives it, whatever is measured later."""
        return self.reference.model_copy(update={"stage": self.given.path if self.given else None})


def outputs_of(tool: type[Tool]) -> dict[str, Output]:
    return ({SEARCHING: _SEARCHING} if issubclass(tool, Search) else {}) | dict(tool.outputs)


def find_value(words: str, given: list[Given]) -> Found:
    """Raises `InputError` unless the words name one value that will be there."""
    name, candidates = FROM_LATEST_STEP.sub("", words), given
    if step := _FROM_STEP.search(name):
        name = name.replace(step[0], " ")
        candidates = [value for value in given if value.step == count_of(step[1])]
    stored, earlier = STORED.search(name), _EARLIER.search(name)
    name, candidates = _for_qubit(
        STORED.sub("", _EARLIER.sub("", name)).strip(), candidates, stored=bool(stored)
    )
    matches = _matches(name, candidates)
    if earlier and not stored and matches:
        stored = len(matches) == 1 and earlier[0].lower() in ("previous", "earlier")
        matches = matches[-2:-1] if earlier[0].lower() in ("previous", "earlier") else matches[:1]
    if matches and not stored:
        value = matches[-1]
        latest = next(other for other in reversed(given) if other.name == value.name)
        stage = None if value.path == latest.path and not step else value.path
        return Found(Reference(name=value.name, stage=stage), value.output, value)
    return _stored(words, name, given, asked_for=bool(stored or earlier), allowed=not step)


def names_of(given: list[Given]) -> str:
    return ", ".join(dict.fromkeys(value.name for value in given)) or "nothing"


def parameter_named(words: str, given: list[Given]) -> str | None:
    """The stored parameter of which the words are the name or an alias."""
    return _parameter(words, _storable(given), exact=True)


def mentioned(text: str, given: list[Given]) -> list[str]:
    """The names of the values that a text speaks of, in its order."""
    text = f" {' '.join(_words(text))} "
    spellings = {(" ".join(_words(s)), v.name) for v in given for s in (v.name, *v.output.aliases)}
    places = []
    for spelling, name in sorted(spellings, key=lambda pair: (-len(pair[0]), pair)):
        if spelling and f" {spelling} " in text:
            places.append((text.index(f" {spelling} "), name))
            text = text.replace(f" {spelling} ", f" {'#' * len(spelling)} ")
    return list(dict.fromkeys(name for _, name in sorted(places)))


def _for_qubit(name: str, given: list[Given], *, stored: bool) -> tuple[str, list[Given]]:
    """Values are kept for each target, so "of `dut`" adds nothing, and "of Q1" picks a stage on Q1 alone."""
    found = _OF_QUBIT.search(name)
    if not found or re.fullmatch(r"t\d", qubits := (found[1] or found[2]).casefold()):
        return name, given
    if "`" not in qubits and (given or not stored):
        latest = given[-1:] if stored else given  # a stored value is that of the target that is being routed
        own = [
            v for v in latest if [{q.casefold() for q in t} for t in v.targets] == [set(qubits.split("-"))]
        ]
        if not own:
            raise InputError(
                f"No earlier step acts on {qubits.upper()} alone. Each target is tested on its own values."
            )
        given = own
    return name.replace(found[0], " ").strip(), given


def _words(text: str) -> list[str]:
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text)
    words = re.findall(r"[^\W_]+", text.translate(_SYMBOLS))
    words = [word if word == "F" else word.lower() for word in words]  # and "f" is a frequency
    return [part for word in words for part in WORDS["shorthand"].get(word, word).split()]


def _fit(words: str, name: str, output: Output, context: str = "") -> int:
    """3 for the very name, 2 for an alias, 1 if the words describe it, or else 0."""
    wanted = set(_words(words))
    kept = wanted - _FILLERS
    for rank, spellings in ((3, [name]), (2, output.aliases)):
        if any(set(_words(s)) in (wanted, kept, wanted - {"the", "a"}) for s in spellings):
            return rank
    names = set(_words(" ".join([name, *output.aliases]))) - _FILLERS
    described = kept <= names | {*_words(f"{output.description} {context}"), "time", "rate"}
    return int(
        bool(described and (kept & names or (len(kept) > 1 and kept <= set(_words(output.description)))))
    )


def _matches(words: str, given: list[Given]) -> list[Given]:
    """Each stage's value that fits best, in order."""
    if THE_RESULT.fullmatch(words) and given:
        fits = [int(value.path == given[-1].path) for value in given]
    else:
        fits = [_fit(words, v.name, v.output, " ".join([v.tool.name, *v.tool.aliases])) for v in given]
    best = [value for value, fit in zip(given, fits, strict=True) if fit and fit == max(fits)]
    if (
        best
        and max(fits) == 1
        and set(_words(words)) - _FILLERS in [set(_words(name)) for name in PARAMETERS]
    ):
        return []  # "the frequency" is the stored one, not a fringe's
    if len(names := [value.name for value in best if value.path == best[-1].path]) > 1:
        raise InputError(f"'{words}' could be {' or '.join(names)}.")
    return [value for value in best if value.name == best[-1].name]


def _storable(given: list[Given]) -> dict[str, Output]:
    outputs = {key: Output(p.description, p.unit) for key, p in PARAMETERS.items()}
    return outputs | {v.name: v.output for v in given if v.name in (*PARAMETERS, *v.tool.writes)}


def _parameter(words: str, outputs: dict[str, Output], *, exact: bool = False) -> str | None:
    """The one stored parameter that the words fit best. With `exact`, describing it is not enough."""
    fits = {key: _fit(words, key, output) for key, output in outputs.items()}
    best = [key for key, fit in fits.items() if fit > exact and fit == max(fits.values())]
    return best[0] if len(best) == 1 else None


def _stored(words: str, name: str, given: list[Given], *, asked_for: bool, allowed: bool) -> Found:
    outputs = _storable(given)
    key = _parameter(name, outputs) if allowed else None
    if key is None or not (asked_for or (key in PARAMETERS and PARAMETERS[key].setting)):
        hint = f" For the value from an earlier run, write 'the stored {key}'." if key else ""
        raise InputError(f"No earlier step gives '{words}'. They give {names_of(given)}.{hint}")
    return Found(Reference(name=key, stored=asked_for), outputs[key])
