"""Analysing data that have been measured already: a lab's file, or a stored step."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..tools.errors import InputError
from ..tools.experiment import Experiment
from ..tools.results import Analysis, Trace
from .inspection import analysed
from .typed import typed_arguments

if TYPE_CHECKING:
    from .lab import Lab


def refit(
    lab: "Lab", name: str, source: str | Path, given: Mapping[str, Any]
) -> tuple[Experiment, Trace, Analysis]:
    """`source` is a file, or RUN:STEP."""
    from ..tools.files import read_trace

    experiments = {name: tool for name, tool in lab.tools.items() if issubclass(tool, Experiment)}
    if (tool := experiments.get(re.sub(r"[ -]", "_", name.lower()))) is None:
        raise InputError(f"There is no experiment {name}. There are: {', '.join(experiments)}.")
    arguments = typed_arguments(tool, given)
    if (step := re.fullmatch(r"(\d+):(\d{1,9})", str(source))) and not Path(source).exists():
        measured, trace = lab.stored(step[1], int(step[2]))
        if measured.name != tool.name:
            raise InputError(f"Step {step[2]} of run {step[1]} is {measured.name}, not {tool.name}.")
        experiment = tool(tool.validate(measured.arguments.model_dump() | arguments), measured.target)
    else:
        experiment, trace = tool(tool.validate(arguments)), read_trace(Path(source), tool)
    return experiment, trace, analysed(experiment, trace)
