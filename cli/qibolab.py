"""Commands that exchange parameters with a lab's qibolab platform."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..tools.errors import InputError
from .options import Options, with_options
from .text import say

if TYPE_CHECKING:
    from ..graph import Lab
    from ..tools.qibolab import Qibolab

app = typer.Typer(help="Exchange parameters with a lab's qibolab platform.", no_args_is_help=True)


@app.command("export", epilog="Example: tunegraph qibolab export -o calibrated.json --lab lab.toml")
@with_options
def export(
    options: Options,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.json")],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write the platform's parameters.json with the calibrated values in it."""
    lab = options.open_lab()
    content, changed = _backend(lab).export(lab.parameters)
    if output.exists() and not force:
        raise InputError(f"{output} exists already. Add --force to replace it.")
    output.write_text(content + "\n", encoding="utf-8")
    options.print(
        {"file": str(output), "changed": changed},
        lambda: say(f"Wrote {output}. Changed: {', '.join(changed) or 'nothing'}."),
    )


@app.command("import")
@with_options
def import_(options: Options) -> None:
    """Store the platform's values again, after another program has changed them. History keeps the old."""
    lab = options.open_lab()
    changed = []
    for qubit, new in _backend(lab).news(lab.parameters).items():
        if new:
            lab.set_parameters(qubit, **new)
            changed += [f"{qubit}.{name}" for name in new]
    options.print({"changed": changed}, lambda: say(f"Changed: {', '.join(changed) or 'nothing'}."))


def _backend(lab: "Lab") -> "Qibolab":
    if not lab.settings.device.qibolab:
        raise InputError("This lab has no qibolab platform. Name a lab.toml that sets device.qibolab.")
    return lab.backend  # pyright: ignore[reportReturnType]
