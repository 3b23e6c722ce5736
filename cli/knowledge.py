"""Commands for what the lab knows."""

import typer

app = typer.Typer()
