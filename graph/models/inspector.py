"""The inspector with a model: one call with the plot, two examples, the fit report and the stage's rules."""

import base64
import re
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic_core import to_json

from ...knowledge_base.examples import Examples
from ...tools.drawing import png
from ...tools.errors import InputError
from ...tools.experiment import Experiment
from ...tools.quantities import has_dimension
from ...tools.results import Analysis
from ...tools.units import show
from ..inspection import Finding, by_checks
from ..plan import Branch, Stage
from .arguments import by_name, read_value
from .endpoint import Message, printable
from .forms import Asker, assignments, form, one_of
from .shortlist import arguments_of, summary_of

BY_VERDICT = "by_verdict"
"""The next stage when no rule in words holds: code then picks the retry, `on_success` or `on_failure`."""
_REASON = 400
_ARGUMENT = 200
"""Characters that are kept of a model's reason, and shown of an argument such as a circuit."""


@dataclass
class ModelInspector:
    asker: Asker
    examples: Examples | None
    concurrency: int = 1
    sees_report: bool = True
    """Evals turn this and `examples` off, to find what each is worth."""
    reads_words = True

    def inspect(self, experiment: Experiment, analysis: Analysis, stage: Stage) -> Finding:
        if not analysis.plot.panels and not analysis.checks:
            return by_checks(analysis)  # there is nothing to judge by, so a person must
        rules = [branch for branch in stage.branches if branch.when.any_of is None]
        shape = form(
            "Inspection",
            reason=str,
            verdict=one_of(["pass", "fail"]),
            diagnosis=str,
            next_stage=one_of([BY_VERDICT, *(rule.to for rule in rules)]),
            changed_arguments=assignments(arguments_of(type(experiment))),
        )
        content = self._content(experiment, analysis, stage, rules)
        return self.asker.ask("inspection", content, shape, partial(_finding, experiment, stage, rules))

    def _content(
        self, experiment: Experiment, analysis: Analysis, stage: Stage, rules: list[Branch]
    ) -> str | list[Message]:
        about = f"{experiment.name}: {experiment.guidance or summary_of(type(experiment))}"
        report = _report(experiment, analysis) if self.sees_report else []
        lines = [*report, *(f"Rule: if {rule.when.text}, next_stage is {rule.to}" for rule in rules)]
        question = f"Judge the result on {experiment.target.key or 'the device'} of: {stage.instruction}"
        closing = "\n".join([*lines, "", question]).strip()
        if not analysis.plot.panels:
            return f"{about}\n{closing}"
        parts = [_text(about)]
        topic = by_checks(analysis).reason if self.sees_report else about
        for example in self.examples.nearest(type(experiment), topic) if self.examples else ():
            parts += [_text(f"{'Good' if example.good else 'Bad'} example: {example.caption}")]
            parts += [_image(example.png(), "low")]
        return [*parts, _text("The result:"), _image(png(analysis.plot), "auto"), _text(closing)]


def _report(experiment: Experiment, analysis: Analysis) -> list[str]:
    inputs, outputs = experiment.inputs(), experiment.outputs
    arguments = [
        f"{name} {_shown(value, inputs[name].unit)}"
        for name, value in experiment.arguments
        if value is not None and name != "qubits"
    ]
    values = []
    for name, value in analysis.values.items():
        unit = outputs[name].unit if name in outputs else ""
        values.append(f"{name} {show(value.value, unit, 5)} ± {show(value.stderr, unit, 2)}")
    lines = [f"Arguments: {', '.join(arguments)}", f"Fit: {', '.join(values) or 'no values'}"]
    if passed := [check.name for check in analysis.checks if check.passed]:
        lines.append(f"Checks passed: {', '.join(passed)}")
    return lines + [f"Check failed: {check.reason}" for check in analysis.checks if not check.passed]


def _shown(value: Any, unit: str) -> str:
    return show(value, unit, 6) if isinstance(value, float) else to_json(value).decode()[:_ARGUMENT]


def _finding(experiment: Experiment, stage: Stage, rules: list[Branch], answer: Any) -> Finding:
    passed = answer.verdict == "pass"
    diagnosis = "_".join(re.findall(r"[a-z0-9]+", answer.diagnosis[:40].lower()))
    return Finding(
        success=passed,
        diagnosis="ok" if passed else "bad_plot" if diagnosis in ("", "ok") else diagnosis,
        reason=printable(answer.reason, _REASON) or "The model gave no reason.",
        suggestion={} if passed else _suggestion(experiment, stage, answer.changed_arguments),
        # A negated condition holds when its text is not listed.
        rules=[rule.when.text for rule in rules if (rule.to == answer.next_stage) != rule.when.negated],
    )


def _suggestion(experiment: Experiment, stage: Stage, changes: list[Any]) -> dict[str, Any]:
    """Checked against the schema here. The executor holds it to the lab's limits."""
    suggestion: dict[str, Any] = {}
    for name, text in by_name(changes, arguments_of(type(experiment)), experiment.name).items():
        field = experiment.inputs()[name]
        if text and has_dimension(field.unit) and re.fullmatch(r"[-+\d.e]*[1-9][-+\d.e]*", text):
            raise InputError(f"{name} = {text} needs a unit, such as {field.unit}.")
        suggestion[name] = text and read_value(name, field, text)
    required = {name: value for name, value in experiment.arguments if experiment.inputs()[name].required}
    experiment.validate(required | stage.arguments | suggestion | {"qubits": list(experiment.target.names)})
    return suggestion


def _text(text: str) -> Message:
    return {"type": "text", "text": text}


def _image(data: bytes, detail: str) -> Message:
    url = f"data:image/png;base64,{base64.b64encode(data).decode()}"
    return {"type": "image_url", "image_url": {"url": url, "detail": detail}}
