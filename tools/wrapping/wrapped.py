"""The experiment that stands for a lab's plain code."""

import inspect
import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

import numpy as np
from docstring_parser import Docstring, parse

from ..errors import InputError
from ..experiment import Experiment, Output, Tool
from ..parameters import PARAMETERS
from ..plots import Plot
from ..quantities import has_dimension
from ..results import Analysis, Check, Trace, Value
from .calls import Code
from .description import Description, description_of
from .outputs import outputs_of
from .results import REPORT_KEYS, VERDICT_KEYS, Returned
from .scales import Named
from .signatures import Signature


class Wrapped(Experiment):
    """It drives its own instruments. All that it returns is stored, so analysing never measures again."""

    code: ClassVar[Code]
    signature: ClassVar[Signature]
    returns: ClassVar[list[Named]]
    description: ClassVar[Description]

    def job(self) -> None:
        return None

    def measure(self, result: None) -> Trace:  # pyright: ignore[reportIncompatibleMethodOverride]
        returned = Returned(self.returns)
        with _figures_left_open() as drawn:
            answer, holder = self.code.call(self.signature.for_code(self.arguments, self.target))
            returned.add(answer)
            returned.figures += drawn()
            if answer is None:  # k-agents' classes keep their results as attributes
                for output in self.returns:
                    returned.add_named(output.own_name, getattr(holder, output.own_name, None))
            plot = returned.plot()
        notes = {
            "values": {name: [value.value, value.stderr] for name, value in returned.values.items()},
            "verdict": returned.verdict,
            "reason": returned.reason,
            "diagnosis": returned.diagnosis,
            "suggestion": self.signature.in_si(returned.suggestion),
            "plot": plot.model_dump(),
        }
        return Trace(returned.arrays, np.empty(0), notes=notes)

    def analyse(self, trace: Trace) -> Analysis:
        if "verdict" not in trace.notes:
            raise InputError(f"{self.name} analyses its data as it measures them, so it cannot read a file.")
        values = {name: Value(*value) for name, value in trace.notes["values"].items()}
        return Analysis(values, list(self._checks(trace.notes, values)), Plot(**trace.notes["plot"]))

    def _checks(self, notes: dict[str, Any], values: dict[str, Value]) -> Iterator[Check]:
        """Only a verdict can pass a result. Sound numbers alone leave it to a person."""
        suggestion = notes["suggestion"]
        if (verdict := notes["verdict"]) is not None:
            reason = notes["reason"] or f"The code reported {'success' if verdict else 'a failure'}."
            yield Check("verdict", verdict, reason, notes["diagnosis"] or "failed", suggestion)
        unusable = [name for name, value in values.items() if not math.isfinite(value.value + value.stderr)]
        promised = [one.name for one in self.returns if one.own_name in self.description.outputs]
        needed = dict.fromkeys([*self.writes, *(promised if self.description.passes else ())])
        if unusable := unusable + [name for name in needed if name not in values]:
            reason = f"The code gave no finite {', '.join(unusable)}."
            yield Check("values", False, reason, "no_value", suggestion)
        elif self.description.passes and verdict is not False:
            passed = bool(self.description.passes({name: value.value for name, value in values.items()}))
            reason = f"The values {'pass' if passed else 'fail'} the lab's test."
            yield Check("passes", passed, reason, "failed", suggestion)


def as_experiment(code: Any) -> type[Tool]:
    """A function, a class with `run` or an object with `run` as a tool. A tool stays as it is."""
    if inspect.isclass(code) and issubclass(code, Tool):
        return code
    try:
        return _wrap(Code(code), description_of(code) or description_of(getattr(code, "run", None)))
    except InputError as error:
        name = getattr(code, "__name__", type(code).__name__)
        raise InputError(f"{name} cannot be an experiment: {error}") from None


def _wrap(code: Code, description: Description | None) -> type[Wrapped]:
    description = description or Description()
    docstring = _merged(code.docstrings)
    documented = {entry.arg_name: entry for entry in docstring.params}
    signature = Signature(code.parameters, code.hints, documented, description.acts_on)
    members = {
        "__doc__": docstring.description or "",
        "__module__": code.owner.__module__,
        "Arguments": signature.model(),
        "acts_on": signature.acts_on,
        "code": code,
        "signature": signature,
        "description": description,
    }
    members |= {name: getattr(description, name) for name in ("aliases", "phrasings", "guidance", "examples")}
    if description.name:
        members["name"] = description.name
    tool: type[Wrapped] = type(code.owner.__name__, (Wrapped,), members)
    if not tool.name.isidentifier():
        raise InputError(f"{tool.name!r} will not do as its name. Give it one such as `find_peak`.")
    returns = outputs_of(code.function, docstring, description.outputs, tool.name)
    tool.returns = [output for output in returns if output.own_name not in REPORT_KEYS]
    tool.outputs = {
        output.name: Output(output.description, output.scale.unit, output.aliases)
        for output in tool.returns
        if output.own_name.lower() not in VERDICT_KEYS
    }
    tool.writes = tuple(_stored_name(name, tool.returns) for name in description.writes)
    return tool


def _merged(texts: list[str]) -> Docstring:
    """A class's docstring and its methods' as one."""
    merged, parsed = Docstring(), [parse(text) for text in texts]
    merged.meta = [entry for docstring in parsed for entry in docstring.meta]
    first, _, rest = "\n\n".join(filter(None, (one.description for one in parsed))).strip().partition("\n\n")
    merged.short_description, merged.long_description = first, rest
    merged.blank_after_short_description = True
    return merged


def _stored_name(name: str, outputs: list[Named]) -> str:
    output = next((one for one in outputs if name in (one.name, one.own_name)), None)
    if output is None:
        raise InputError(f"it writes `{name}`, which is not among its outputs.")
    known = PARAMETERS.get(output.name)
    if known and has_dimension(known.unit) and known.unit != output.scale.unit:
        raise InputError(f"it writes `{name}`, so say which unit it returns that in, such as {known.unit}.")
    return output.name


@contextmanager
def _figures_left_open() -> Iterator[Any]:
    """Gives a function for the figures that pyplot has opened since. They are closed, or a night fills up."""

    def now() -> list[Any]:
        pyplot = sys.modules.get("matplotlib.pyplot")
        return [pyplot.figure(number) for number in pyplot.get_fignums()] if pyplot else []

    before = now()

    def drawn() -> list[Any]:
        return [figure for figure in now() if figure not in before]

    try:
        yield drawn
    finally:
        for figure in drawn():
            sys.modules["matplotlib.pyplot"].close(figure)
