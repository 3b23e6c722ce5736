"""Commands that score the roles, embedded or played by a model, and that record and price a model's calls."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..tools.errors import InputError
from .options import ModelOptions, with_options
from .scores import show
from .text import say

if TYPE_CHECKING:
    from ..evals.scores import Scores
    from ..graph import Lab

app = typer.Typer()

SIMULATED_TRACES = 300
"""By default. All of the suite takes minutes."""

Cases = Annotated[Path | None, typer.Option(metavar="FILE", help="Your own cases.")]
Limit = Annotated[int | None, typer.Option(min=1, help="Score at most this many cases.")]
Record = Annotated[Path | None, typer.Option(metavar="FILE", help="Keep the model's answers in a cassette.")]
Replay = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Take the answers from a cassette, with no server.")
]


@app.command(epilog="Example: tunegraph eval translation --model gpt-5-mini --record mine.yaml")
@with_options
def translation(
    options: ModelOptions,
    cases: Cases = None,
    limit: Limit = None,
    record: Record = None,
    replay: Replay = None,
) -> None:
    """Score the translator on instructions with known calls."""
    from ..evals.translation import evaluate

    _score(options, lambda lab: evaluate(lab, cases, limit), record, replay)


@app.command(epilog="Example: tunegraph eval planning --cases mine.txt")
@with_options
def planning(
    options: ModelOptions,
    cases: Cases = None,
    limit: Limit = None,
    record: Record = None,
    replay: Replay = None,
) -> None:
    """Score the planner on procedures whose paths are known."""
    from ..evals.planning import evaluate

    _score(options, lambda lab: evaluate(lab, cases, limit), record, replay)


@app.command()
@with_options
def inspection(
    options: ModelOptions,
    traces: Annotated[Path | None, typer.Option(metavar="DIR", help="Your own labelled traces.")] = None,
    limit: Limit = None,
    record: Record = None,
    replay: Replay = None,
) -> None:
    """Score the inspector on results that are known to be good or bad. A model is scored in four ways."""

    def suite(lab: "Lab") -> "Scores":
        if lab.settings.models.of("inspector", lab.model):
            from ..evals.model_inspection import compare

            return compare(lab, traces, limit)
        from ..evals.inspection import evaluate

        return evaluate(lab, traces, limit or (None if traces else SIMULATED_TRACES))

    _score(options, suite, record, replay)


def _score(
    options: ModelOptions, suite: Callable[["Lab"], "Scores"], record: Path | None, replay: Path | None
) -> None:
    from ..evals.model_scoring import scored

    if record and replay:
        raise InputError("Give --record or --replay, not both.")
    show(options, scored(options.open_lab(), suite, record, replay))


@app.command(epilog="Example: tunegraph eval cost --model gpt-4o")
@with_options
def cost(
    options: ModelOptions,
    cassettes: Annotated[
        list[Path] | None, typer.Argument(metavar="[CASSETTE]...", help="By default, the shipped ones.")
    ] = None,
) -> None:
    """Count the calls and tokens in cassettes, and price them for --model. No model is called."""
    from ..evals.cost import evaluate
    from ..evals.model_cassettes import SHIPPED

    prices = options.open_lab().settings.models.prices
    show(options, evaluate(cassettes or sorted(SHIPPED.glob("*.yaml")), options.model, prices))


@app.command("record", epilog="Example: tunegraph eval record evals/cassettes --model gpt-5-mini")
@with_options
def record_cassettes(
    options: ModelOptions,
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", exists=True, file_okay=False, help="Where to put them.")
    ],
    only: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Just this cassette.")] = None,
) -> None:
    """Record the cassettes that the tests replay, from the models of --model or lab.toml."""
    from ..evals.model_recordings import record

    files = [
        str(path) for path in record(options.open_lab().settings.models, options.model, folder, only or ())
    ]
    options.print({"cassettes": files}, lambda: say("\n".join(files)))
