"""A bench of small tools whose verdicts a test can script, beside the real simulator and built-ins."""

from collections import Counter

import numpy as np
import pytest

from tunegraph.graph import Lab
from tunegraph.tools.backend import Job
from tunegraph.tools.experiment import Arguments, Experiment, Output
from tunegraph.tools.plots import Plot
from tunegraph.tools.results import Analysis, Check, Trace, Value
from tunegraph.tools.units import Amplitude


class Script:
    """What each (tool, qubit) gives, call by call: a level, None for a failure, or an exception."""

    def __init__(self):
        self.levels = {}
        self.measured = Counter()

    def next(self, key):
        levels = self.levels.get(key, [0.25])
        self.measured[key] += 1
        return levels[min(self.measured[key], len(levels)) - 1]


def scripted_tools(script):
    class Probe(Experiment):
        """Probe the level of a qubit."""

        outputs = {"level": Output("the level")}

        class Arguments(Arguments):
            amplitude: Amplitude = 0.1

        def job(self):
            qubit = self.target.qubit
            return Job(
                self.target.names, (qubit.x180(amplitude=self.arguments.amplitude) + qubit.measure(),), 10
            )

        def measure(self, result):
            level = script.next((self.name, self.target.key))
            if isinstance(level, BaseException):
                raise level
            return Trace({}, np.zeros(1), notes={"level": level})

        def analyse(self, trace):
            level = trace.notes["level"]
            if level == "bug":
                raise ZeroDivisionError("a bug in the analysis")
            halved = {"amplitude": self.arguments.amplitude / 2}
            checks = [Check("found", level is not None, "It was looked for.", "no_signal", halved)]
            values = {} if level is None else {"level": Value(level, 0.01)}
            return Analysis(values, checks, Plot())

    class Trim(Probe):
        """Trim a qubit."""

        writes = ("pi_amplitude",)

        def update(self, analysis):
            return {self.target.key: {"pi_amplitude": analysis.values["level"].value}}

    class Grade(Probe):
        """Grade a qubit."""

        benchmark = True

    class Glance(Probe):
        """Glance at a qubit."""

        def analyse(self, trace):
            return Analysis({}, [], Plot())

    return [Probe, Trim, Grade, Glance]


@pytest.fixture
def script():
    return Script()


@pytest.fixture
def make_lab(tmp_path, script):
    return lambda **options: Lab.simulated(home=tmp_path / "home", tools=scripted_tools(script), **options)


@pytest.fixture
def lab(make_lab):
    return make_lab()
