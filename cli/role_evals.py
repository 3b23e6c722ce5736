"""Commands that score the roles, embedded or played by a model."""

import typer

app = typer.Typer()
