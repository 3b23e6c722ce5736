"""The command that writes a new lab."""

import typer

app = typer.Typer()
