"""The command that writes a run's report."""

from pathlib import Path
from typing import Annotated

import typer

from ..report import write
from . import text
from .options import Options, RunId, with_options

app = typer.Typer()


@app.command(epilog="Example: tunegraph report 3 -o q1.html")
@with_options
def report(
    options: Options,
    run: RunId,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.html", help="In place of HOME/reports/run-RUN.html."),
    ] = None,
    open_: Annotated[bool, typer.Option("--open", help="Show it in the browser.")] = False,
) -> None:
    """Write a run's report: one HTML file that needs no network."""
    path = write(options.open_store(), run, output)
    options.print({"run": run, "file": str(path)}, lambda: text.say(f"Wrote {text.nearby(path)}."))
    if open_:
        typer.launch(str(path.absolute()))
