"""The command that adds an example plot."""

import typer

app = typer.Typer()
