"""The command that times tunegraph."""

from typing import Annotated

import typer

from .options import Options, with_options
from .scores import show

app = typer.Typer()


@app.command()
@with_options
def bench(
    options: Options,
    errors: Annotated[
        bool, typer.Option(help="Compare with a tight mesolve too, which takes the longest.")
    ] = True,
) -> None:
    """Time the simulator beside QuTiP's mesolve, and show where a run's time goes. Takes minutes."""
    from ..evals.bench import evaluate

    show(options, evaluate(check_errors=errors))
