"""Commands that score the roles, embedded or played by a model."""

from pathlib import Path
from typing import Annotated

import typer

from .options import ModelOptions, with_options
from .scores import show

app = typer.Typer()

Limit = Annotated[int | None, typer.Option(min=1, help="Score at most this many cases.")]


@app.command()
@with_options
def translation(
    options: ModelOptions,
    cases: Annotated[Path | None, typer.Option(metavar="FILE", help="Your own cases.")] = None,
    limit: Limit = None,
) -> None:
    """Score the translator on instructions with known calls."""
    from ..evals.translation import evaluate

    show(options, evaluate(options.open_lab(), cases, limit))


@app.command()
@with_options
def inspection(
    options: ModelOptions,
    traces: Annotated[Path | None, typer.Option(metavar="DIR", help="Your own labelled traces.")] = None,
    limit: Limit = None,
) -> None:
    """Score the inspector on results that are known to be good or bad."""
    from ..evals.inspection import evaluate

    show(options, evaluate(options.open_lab(), traces, limit))
