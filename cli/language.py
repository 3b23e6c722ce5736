"""Commands that read words without running anything."""

import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..report.stages import flatten
from . import text
from .options import BAD_INPUT, Bind, ModelOptions, Options, assignments, with_options
from .text import say

if TYPE_CHECKING:
    from ..graph import Lab
    from ..graph.plan import Plan, Reference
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
    warn_of_idle_steps(made)


def warn_of_idle_steps(plan: "Plan") -> None:
    """Their author probably meant them for a failure, but only a written rule goes on after one."""
    for node in flatten(plan.model_dump()):
        if not node.can_run:
            place = text.plain(node.stage["place"])
            typer.secho(
                f"Warning: step {node.path} ({place}) never runs, as no rule leads to it. "
                "If it is meant for a failure, add 'If it fails, continue.' to the step before it.",
                fg="yellow",
                err=True,
            )


def show_plan(plan: "Plan", lab: "Lab") -> None:
    say(plan.request or plan.title, bold=True)
    for node in flatten(plan.model_dump()):
        stage, margin = plan.find(node.path)[1], "    " * node.depth
        say(f"{margin}{node.path}. {stage.instruction}")
        margin += " " * (len(node.path) + 2)
        if stage.procedure:
            say(f"{margin}procedure: {stage.procedure.title}", fg="cyan")
        elif stage.experiment:
            say(margin + _call(lab, stage.experiment, stage.arguments, stage.references), fg="cyan")
        if node.rules:
            say(margin + "; ".join(node.rules), dim=True)
    if plan.requires:
        say(f"Complete only if “{plan.requires.text}”.")
    say(
        "A success leads to the next step and a failure ends the procedure, unless a rule says otherwise.",
        dim=True,
    )


def _call(
    lab: "Lab", tool: str, arguments: dict[str, Any], references: "dict[str, Reference] | None" = None
) -> str:
    units = lab.tools[tool].input_units()
    later = [f"{name} = {_taken(found, units.get(name, ''))}" for name, found in (references or {}).items()]
    return f"{tool}({', '.join(filter(None, [text.arguments(arguments, units), *later]))})"


def _taken(reference: "Reference", unit: str) -> str:
    """A value that will be known only when the plan runs."""
    words = f"the {'stored' if reference.stored else 'latest'} {reference.name}"
    words = f"{reference.name} of step {reference.stage}" if reference.stage else words
    scale = "" if reference.scale == 1 else f"{text.number(reference.scale)} × "
    shift = f" {'+' if reference.shift > 0 else '-'} {text.number(abs(reference.shift), unit)}"
    return scale + words + (shift if reference.shift else "")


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
