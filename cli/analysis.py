"""The command that fits data which have been measured already."""

from pathlib import Path
from typing import Annotated, Any

import typer

from . import text
from .options import FAILED, Options, assignments, with_options

app = typer.Typer()


@app.command(epilog="Examples: tunegraph analyze ramsey scan.csv --set offset=1MHz; tunegraph analyze t1 3:2")
@with_options
def analyze(
    options: Options,
    experiment: Annotated[str, typer.Argument(help="The experiment that the data are from, such as rabi.")],
    source: Annotated[
        str, typer.Argument(metavar="FILE|RUN:STEP", help="A CSV or TSV file, or a stored step.")
    ],
    set_: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="An argument.")
    ] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE.png", help="Write the plot here.")] = None,
) -> None:
    """Fit and judge a trace. No parameter changes."""
    from ..graph.inspection import by_checks, values_json
    from ..graph.refitting import refit

    call, trace, analysis = refit(options.open_lab(), experiment, source, assignments(set_, "--set"))
    finding = by_checks(analysis)
    skipped = f" Rows skipped for missing cells: {count}." if (count := trace.notes.get("skipped")) else ""
    result: dict[str, Any] = {
        "success": bool(finding.success),
        "diagnosis": finding.diagnosis,
        "reason": finding.reason + skipped,
        "values": values_json(analysis.values),
        "suggestion": {name: value for name, value in finding.suggestion.items() if value is not None},
    }
    if plot:
        from ..tools.drawing import png

        plot.write_bytes(png(analysis.plot))

    def for_people() -> None:
        text.say(f"{call.name}: {'passed' if finding.success else f'FAILED ({finding.diagnosis})'}")
        text.say(text.values(result["values"], {name: output.unit for name, output in call.outputs.items()}))
        text.say(result["reason"])
        if result["suggestion"]:
            units = call.input_units()
            text.say(f"Try again with {text.arguments(result['suggestion'], units)}.")

    options.print(result, for_people)
    raise typer.Exit(0 if finding.success else FAILED)
