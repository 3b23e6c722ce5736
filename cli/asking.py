"""Puts a paused run's question to the person at the terminal."""

from typing import TYPE_CHECKING, Any

import typer

from ..report.summary import FEW_TARGETS, change_line, is_editable
from ..store import Change, Run
from ..tools.errors import InputError
from . import display, text
from .language import show_plan
from .options import assignments
from .text import say

if TYPE_CHECKING:
    from ..graph import Lab


def ask(lab: "Lab", run: Run, *, interactive: bool) -> Any:
    """Show the question with what bears on it. Gives the answer, or None if it is left for later."""
    question = run.outcome.question or {}
    say()
    say(question["text"], bold=True)
    _show_evidence(lab, run, question)
    editable = is_editable(question)
    choices = (
        "approve, reject, NAME=VALUE to edit (; between several), or later"
        if editable
        else "approve, reject or later"
    )
    while interactive:
        try:
            reply = typer.prompt(choices, default="later").strip()
            if "=" in reply:
                return {"edit": assignments(reply.split(";"), "An edit")}
            return None if reply.lower() == "later" else reply
        except typer.Abort:
            break
        except InputError as error:
            say(str(error))
    return None


def _show_evidence(lab: "Lab", run: Run, question: dict[str, Any]) -> None:
    from ..graph.plan import Plan

    if question["kind"] == "plan":
        show_plan(Plan.model_validate(run.plan), lab)
    for number in question.get("steps", [])[:FEW_TARGETS]:  # the report has the rest of a chip's
        step = lab.store.steps.get(run.id, number)
        if not step.settled:
            display.show_step(step, [])
        if picture := lab.plot(run, number):
            path = lab.home / "plots" / f"run-{run.id}-step-{number}.png"
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(picture)
            say(f"  Plot of step {number}: {text.nearby(path)}")
    for change in question.get("changes", []):
        say(f"  {change['target']} {change_line(Change(**change))}")
