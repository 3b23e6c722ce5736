"""The command that writes a new lab."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from .options import Options, with_options
from .text import say

app = typer.Typer()


@app.command()
@with_options
def init(options: Options, folder: Annotated[Path, typer.Argument(help="Where to put it.")] = Path()) -> None:
    """Write a small working lab: lab.toml, one experiment and one procedure."""
    from ..graph.own.starting import write_lab

    files = lab, _, procedure = [str(file) for file in write_lab(folder)]
    command = shlex.join(["tunegraph", "run", procedure, "--lab", lab])
    options.print(
        {"files": files, "next": command}, lambda: say(f"Wrote {', '.join(files)}. Try:\n  {command}")
    )
