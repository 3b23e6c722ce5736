"""The command that writes a run's report."""

import typer

app = typer.Typer()
