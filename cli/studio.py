"""The command that serves a lab to LangGraph Studio."""

import typer

app = typer.Typer()
