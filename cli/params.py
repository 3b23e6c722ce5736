"""Commands for a device's stored parameters."""

import json
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from ..report.summary import change_line
from ..store import Change, Store
from ..tools.errors import InputError
from . import text
from .options import Options, RunId, assignments, with_options

app = typer.Typer()


@app.callback(invoke_without_command=True)
@with_options
def params(options: Options, context: typer.Context) -> None:
    """Show the device's current parameters."""
    if context.invoked_subcommand is None:
        _show(options, *options.open_device())
    elif options != Options():
        context.fail(f"Options go after `{context.invoked_subcommand}`.")


@app.command(epilog="Example: tunegraph params history Q1 frequency --plot drift.png")
@with_options
def history(
    options: Options,
    target: Annotated[str | None, typer.Argument(help="Only this qubit or pair.")] = None,
    name: Annotated[str | None, typer.Argument(help="Only this parameter.")] = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE.png|FILE.html", help="Also draw the values over time.")
    ] = None,
) -> None:
    """List every change, oldest first, with the run and step behind it."""
    store, device = options.open_device()
    changes = store.parameters.history(device, target, name)
    if not changes and (target or plot):
        raise InputError(f"{device} has no history of that. `tunegraph params` lists what it has.")
    if plot:
        _draw(changes, device, plot)
    rows = (
        (
            f"{datetime.fromtimestamp(change.time):%Y-%m-%d %H:%M:%S}",
            change.target,
            change_line(change),
            f"run {change.run}, step {change.step}" if change.step else change.cause,
        )
        for change in changes
    )
    options.print(
        [asdict(change) for change in changes], lambda: text.table(("time", "target", "change", "by"), rows)
    )


def _draw(changes: list[Change], device: str, path: Path) -> None:
    from ..report.history import plot_of

    if path.suffix.lower() == ".png":
        from ..tools.drawing import png
        from ..tools.plots import Plot

        path.write_bytes(png(Plot.model_validate(plot_of(changes))))
    elif path.suffix.lower() == ".html":
        from ..report.pages import plot_page

        path.write_text(plot_page(f"History of {device}", plot_of(changes)), encoding="utf-8")
    else:
        raise InputError(f"--plot writes a .png or an .html file, but got {path}.")


@app.command(epilog="Example: tunegraph params rollback 3")
@with_options
def rollback(options: Options, run: RunId) -> None:
    """Bring back the values from before a run. History keeps what they replace."""
    store = options.open_store()
    changes = store.rollback(run)
    _show(options, store, store.heading(run).device)
    if not options.as_json:
        lines = [f"{change.target} {change_line(change)}" for change in changes]
        text.say()
        for line in lines or [f"Nothing was rolled back: all values are as they were before run {run}."]:
            text.say(line)


@app.command("set", epilog='Example: tunegraph params set Q1 "frequency=4.888 GHz" beta=0.5')
@with_options
def set_(
    options: Options,
    target: Annotated[str, typer.Argument(help="A qubit, or a pair such as Q1-Q2.")],
    values: Annotated[list[str], typer.Argument(metavar="NAME=VALUE...")],
) -> None:
    """Store values by hand."""
    lab = options.open_lab()
    lab.set_parameters(target, **assignments(values, "params set"))
    _show(options, lab.store, lab.backend.name)


@app.command(epilog="Example: tunegraph params export -o parameters.json")
@with_options
def export(
    options: Options, output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.json")]
) -> None:
    """Write the current parameters to a JSON file, in SI units."""
    store, device = options.open_device()
    output.write_text(json.dumps(store.parameters.current(device), indent=2) + "\n", encoding="utf-8")
    options.print({"file": str(output)}, lambda: text.say(f"Wrote {output}."))


def _show(options: Options, store: Store, device: str) -> None:
    current = store.parameters.current(device)

    def for_people() -> None:
        units = store.parameters.units(device)
        text.say(f"{device}\n")
        rows = (
            (target, name, text.number(value, units[name]))
            for target, values in current.items()
            for name, value in values.items()
        )
        text.table(("target", "parameter", "value"), rows)

    options.print(current, for_people)
