"""Commands that grade whole procedures, and tunegraph as a whole."""

from pathlib import Path
from typing import Annotated

import typer

from . import role_evals
from .options import Options, with_options
from .scores import show

app = typer.Typer(help="Score tunegraph, or a model, on cases with known answers.")
app.add_typer(role_evals.app)


@app.command()
@with_options
def calibration(
    options: Options,
    count: Annotated[int, typer.Option(min=1, help="How many seeds.")] = 100,
    procedure: Annotated[
        Path | None, typer.Option(metavar="FILE.md", help="Your own tune-up of `dut`.")
    ] = None,
) -> None:
    """Run whole procedures on the simulator, and grade them by its true values."""
    from ..evals import tune_up

    show(options, tune_up.evaluate(count, options.seed or 0, procedure))
