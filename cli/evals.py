"""Commands that grade whole procedures, and tunegraph as a whole."""

from pathlib import Path
from typing import Annotated

import typer

from ..tools.errors import InputError
from . import role_evals
from .options import Options, with_options
from .scores import show

app = typer.Typer()
app.add_typer(role_evals.app)


@app.callback(invoke_without_command=True)
@with_options
def everything(
    options: Options,
    context: typer.Context,
    quick: Annotated[bool, typer.Option("--quick", help="A small part, as in CI.")] = False,
) -> None:
    """Score tunegraph offline on cases with known answers. Exits with 1 on a false pass or lost accuracy."""
    if context.invoked_subcommand:
        if options != Options():
            context.fail(f"Options go after `{context.invoked_subcommand}`.")
        return
    from ..evals.suite import evaluate

    scores = evaluate(quick=quick)
    show(options, scores)
    if scores.details["regressions"]:
        typer.echo("\n".join(scores.details["regressions"]), err=True)
        raise typer.Exit(1)


@app.command(epilog="Example: tunegraph eval calibration --suite tune_up --full")
@with_options
def calibration(
    options: Options,
    suite: Annotated[
        list[str] | None, typer.Option(help="Only tune_up, bring_up, gates, chip or kills.")
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="At the sizes of the manual's figures.")] = False,
    count: Annotated[
        int | None, typer.Option(min=1, help="Seeds, pairs or kills; or the chip's side.")
    ] = None,
    procedure: Annotated[Path | None, typer.Option(metavar="FILE.md", help="Your tune-up of `dut`.")] = None,
) -> None:
    """Run whole procedures on the simulator, and grade them by its true values."""
    from ..evals import calibration, tune_up

    seed = options.seed or 0
    if procedure is None:
        show(options, calibration.evaluate(suite or (), full=full, count=count, seed=seed))
    elif suite in (None, [], ["tune_up"]):
        show(options, tune_up.evaluate(count or calibration.SIZES["tune_up"][full], seed, procedure))
    else:
        raise InputError("--procedure goes with the suite tune_up alone.")
