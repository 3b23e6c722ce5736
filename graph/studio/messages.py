"""A run as chat messages in Markdown, with its plots. However large the run, they stay few and small."""

import base64
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage
from PIL import Image

from ...report import numbers, summary
from ...store import Change, Step
from ..lab import Lab
from ..plan import Plan

# Every checkpoint of a thread holds all its messages. The run's report has every plot.
PLOTS_PER_STAGE = 2
PLOTS_PER_RUN = 30
PLOT_COLOURS = 32  # enough for lines and their soft edges, at a quarter of the bytes

_MARKUP = re.compile(r"[\\`*\[\]<|~$]")


def refusal(reason: str) -> AIMessage:
    return AIMessage(f"**Refused.** {_text(reason)}")


@dataclass
class Narrator:
    lab: Lab
    run: str
    thread: Sequence[AnyMessage]
    """The messages so far."""

    def opening(self) -> AIMessage:
        heading = self.lab.store.runs.heading(self.run)
        return self._message(
            "start", [f"**Run {self.run}: {_text(heading.title)}**, on {_text(heading.device)}"]
        )

    def stage(self, before: int, last: int) -> list[AIMessage]:
        """The verdicts of the steps after `before`, failures first."""
        steps = sorted(
            self.lab.store.steps.between(self.run, before + 1, last), key=lambda step: step.success
        )
        if not steps:
            return []
        heading = f"**{steps[0].path} {_text(steps[0].instruction.replace('`', ''))}**"
        if len(steps) > 1:
            heading += f" {sum(step.success for step in steps)} of {len(steps)} passed."
        room = min(PLOTS_PER_STAGE, max(PLOTS_PER_RUN - self._plots_shown, 0))
        plotted = [step.number for step in steps if step.kind == "experiment"][:room]
        return [self._message(f"step {last}", [heading, _bullets(map(_verdict, steps))], plotted)]

    def question(self, question: Mapping[str, Any]) -> AIMessage | None:
        """The question with what bears on it, unless the thread has it already."""
        name = f"{question['id']} {question.get('problem', '')}"
        if any(message.id == self._id(name) for message in self.thread):
            return None
        bearing = question.get("steps", [])[: summary.FEW_TARGETS]
        steps = [self.lab.store.steps.get(self.run, number) for number in bearing]
        changes = [Change(**change) for change in question.get("changes", [])]
        answers = '`"approve"` or `"reject"`'
        if summary.is_editable(question):
            answers += ', or `{"edit": {"NAME": "VALUE"}}`'
        parts = [
            _text(question.get("problem", "")),
            f"**{_text(question['text'])}**",
            self._plan() if question["kind"] == "plan" else _bullets(map(_verdict, steps)),
            _table(summary.changes_table([summary.Moved(change, 0.0) for change in changes])),
            f"Resume with {answers}.",
        ]
        return self._message(name, parts, bearing)

    def closing(self) -> AIMessage:
        run = self.lab.store.run(self.run)
        moved = summary.moves(run, self.lab.store.parameters.of_run(self.run))
        command = summary.next_command(run)
        parts = [
            f"**Run {run.id}: {run.status}.**",
            *map(_text, run.outcome.summary.splitlines()),
            _table(summary.changes_table(moved)),
            summary.usage_line(run.usage, len(run.steps)) + ".",
            f"{command[0]}: `{command[1]}`" if command else "",
            f"For every step and plot: `tunegraph report {run.id}`",
        ]
        # The last plot is the result, and a long run has used up its share before it.
        last = run.steps[-1:] if self._plots_shown >= PLOTS_PER_RUN else []
        return self._message("end", parts, [step.number for step in last])

    def _plan(self) -> str:
        plan = Plan.model_validate(self.lab.store.runs.details(self.run)["plan"])
        lines = []
        for stage in plan.walk():
            given = {name: value for name, value in stage.arguments.items() if name != "qubits"}
            units = self.lab.tools[stage.experiment or ""].input_units()
            targets = summary.listed(["-".join(target) for target in stage.targets])
            lines.append(
                f"- {stage.path}: {_text(f'{stage.experiment} {targets} {numbers.arguments(given, units)}')}"
            )
        return "\n".join(lines)

    @property
    def _plots_shown(self) -> int:
        own = [message for message in self.thread if (message.id or "").startswith(self._id(""))]
        return sum(len(message.content) - 1 for message in own)

    def _id(self, name: str) -> str:
        return f"run {self.run}: {name}"

    def _message(self, name: str, parts: Iterable[str], plotted: Iterable[int] = ()) -> AIMessage:
        content: list[Any] = [{"type": "text", "text": "\n\n".join(filter(None, parts))}]
        for number in plotted:
            if png := self.lab.plot(self.run, number):
                content.append({"type": "image_url", "image_url": {"url": _data_url(png)}})
        return AIMessage(content, id=self._id(name))


def _verdict(step: Step) -> str:
    state = summary.state_of(step) if step.kind != "advice" else "advice"
    cause = f" ({step.diagnosis})" if state == "failed" else ""
    attempt = f", attempt {step.attempt}" if step.attempt > 1 else ""
    return f"{step.target or step.experiment}{attempt}: {state}{cause}. {summary.gist(step)}"


def _bullets(lines: Iterable[str]) -> str:
    lines = list(lines)
    if (more := len(lines) - summary.FEW_TARGETS) > 0:
        lines[summary.FEW_TARGETS :] = [f"and {more:,} more"]
    return "\n".join(f"- {_text(line)}" for line in lines)


def _table(table: summary.Table) -> str:
    rows = [table.header, ["---"] * len(table.header), *table.rows] if table.rows else []
    return "\n".join(f"| {' | '.join(map(_text, row))} |" for row in rows)


def _text(words: str) -> str:
    """A user's or a model's words on one line, with nothing that Markdown makes a link or image of."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(summary.plain(words).split()))


def _data_url(png: bytes) -> str:
    small = io.BytesIO()
    Image.open(io.BytesIO(png)).quantize(PLOT_COLOURS).save(small, "PNG")
    return f"data:image/png;base64,{base64.b64encode(small.getvalue()).decode()}"
