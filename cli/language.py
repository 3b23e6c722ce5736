"""Commands that read words without running anything."""

import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from . import text
from .options import BAD_INPUT, Bind, ModelOptions, Options, assignments, with_options
from .text import say

if TYPE_CHECKING:
    from ..graph import Lab
    from ..graph.plan import Plan
    from ..graph.translation import Call

app = typer.Typer()


@app.command(epilog="Example: tunegraph plan tune_up.md --bind dut=Q1")
@with_options
def plan(
    options: ModelOptions,
    source: Annotated[str, typer.Argument(metavar="TEXT|FILE.md", help="What to do, in words or in a file.")],
    bind: Bind = None,
    draw: Annotated[bool, typer.Option("--draw", help="Print the graph as a Mermaid diagram.")] = False,
) -> None:
    """Show the checked plan of a procedure, without running it."""
    lab = options.open_lab()
    made = lab.plan(source, **assignments(bind, "--bind"))
    if draw:
        diagram = lab.compile(made).get_graph(xray=True).draw_mermaid()
        options.print(made.to_json() | {"mermaid": diagram}, lambda: say(diagram))
    else:
        options.print(made.to_json(), lambda: show_plan(made, lab))


def show_plan(plan: "Plan", lab: "Lab", indent: str = "") -> None:
    if not indent:
        say(plan.title)
    for stage in plan.stages:
        say(f"{indent}{stage.id}. {stage.instruction}")
        if stage.procedure:
            say(f"{indent}   procedure: {stage.procedure.title}")
            show_plan(stage.procedure, lab, f"{indent}   | ")
        elif stage.experiment:
            later = {name: f"`{reference.name}` from earlier" for name, reference in stage.references.items()}
            say(f"{indent}   {_call(lab, stage.experiment, stage.arguments | later)}")
        rules = ["ask first"] if stage.approval else []
        rules.append(f"{stage.retries} retries" if stage.retries != 1 else "1 retry")
        for branch in stage.branches:
            bound = "" if branch.times is None else f" (at most {branch.times} times)"
            rules.append(f"{branch.when.text} → {branch.to}{bound}")
        say(f"{indent}   {'; '.join(rules)}; success → {stage.on_success}; failure → {stage.on_failure}")
    if plan.requires:
        say(f"{indent}Complete only if {plan.requires.text}")


def _call(lab: "Lab", tool: str, arguments: dict[str, Any]) -> str:
    units = {name: field.unit for name, field in lab.tools[tool].inputs().items()}
    return f"{tool}({text.arguments(arguments, units)})"


@app.command(epilog='Example: tunegraph translate "T1 on Q2 out to 300 us"')
@with_options
def translate(
    options: ModelOptions,
    instruction: Annotated[
        str, typer.Argument(metavar="TEXT|-", help="An instruction, or - for one a line on stdin.")
    ],
    bind: Bind = None,
) -> None:
    """Show the call that an instruction stands for."""
    lab, bindings = options.open_lab(), assignments(bind, "--bind")
    lines = sys.stdin if instruction == "-" else instruction.splitlines() or [""]
    understood = [_translate(options, lab, line.strip("\ufeff \t\r\n"), bindings) for line in lines]
    if instruction != "-" and not all(understood):  # on stdin a refusal is one answer among many
        raise typer.Exit(BAD_INPUT)


def _translate(options: Options, lab: "Lab", line: str, bindings: dict[str, str]) -> bool:
    from ..graph.translation import Refusal

    try:
        call = lab.translate(line, **bindings)
    except Refusal as refusal:
        message = f"Refused: {refusal}"
        options.print(refusal.to_json(), lambda: say(message))
        return False
    options.print(call.to_json(), lambda: say(_translated(lab, call)))
    return True


def _translated(lab: "Lab", call: "Call") -> str:
    if call.procedure:
        return f"procedure: {call.procedure.title} ({text.arguments(call.arguments, {})})"
    return _call(lab, call.experiment or "", call.arguments)
