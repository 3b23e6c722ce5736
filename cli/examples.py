"""The command that adds an example plot."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..tools.errors import InputError
from .options import Options, with_options
from .text import say

if TYPE_CHECKING:
    from ..graph import Lab

app = typer.Typer()


@app.command(
    "add-example",
    epilog='Examples: tunegraph kb add-example rabi plot.png --bad --caption "The amplifier compresses."; '
    'tunegraph kb add-example --run 3 --step 2 --good --caption "Typical for this chip."',
)
@with_options
def add_example(
    options: Options,
    good: Annotated[bool, typer.Option("--good/--bad", help="Whether a result like it should pass.")],
    caption: Annotated[str, typer.Option(metavar="TEXT", help="What it shows, and why that is good or bad.")],
    experiment: Annotated[str | None, typer.Argument(metavar="[EXPERIMENT]")] = None,
    image: Annotated[Path | None, typer.Argument(metavar="[IMAGE]", help="A PNG, JPEG or the like.")] = None,
    run: Annotated[
        str | None, typer.Option("--run", metavar="RUN", help="Take a stored step's plot.")
    ] = None,
    step: Annotated[int | None, typer.Option(min=1, help="That step's number in the run.")] = None,
) -> None:
    """Add a plot of a good or bad result, for an inspector with a model to compare with."""
    from ..knowledge_base.examples import Examples

    lab = options.open_lab()
    if run and step and not image:
        name, source = _stored(lab, run, step, experiment)
    elif experiment and image and not (run or step):
        name, source = experiment.lower().replace("-", "_"), image
    else:
        raise InputError("Give an experiment and an image file, or else --run and --step.")
    if name not in lab.tools:
        raise InputError(f"There is no experiment {name}. There are {', '.join(lab.tools)}.")
    added = Examples(lab.knowledge_base, lab.home).add(name, source, good=good, caption=caption)
    options.print(
        {"experiment": name, "good": good, "caption": added.caption, "file": str(added.path)},
        lambda: say(f"Added a {'good' if good else 'bad'} example of {name}: {added.path}"),
    )


def _stored(lab: "Lab", run: str, step: int, expected: str | None) -> tuple[str, bytes]:
    name = lab.store.steps.get(lab.store.heading(run).id, step).experiment
    if expected and expected.lower() != name:
        raise InputError(f"Step {step} of run {run} is {name}, not {expected}.")
    if (plot := lab.plot(run, step)) is None:
        raise InputError(f"Step {step} of run {run} has no plot.")
    return name, plot
