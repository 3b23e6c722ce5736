"""The commands put together, and how their errors reach the user."""

import json
import sys
from typing import Annotated, NoReturn

import typer

from ..store import StoreError
from ..tools.errors import BackendError, InputError, RoleError
from . import analysis, bench, evals, examples, init, knowledge, language, params, reports, runs, studio
from .options import BAD_INPUT, FAILED
from .text import plain

app = typer.Typer(
    help="Run a qubit lab's written calibration procedures.",
    epilog='Try: tunegraph run "Fully calibrate Q1"',
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (runs, language, analysis, reports, init, studio, bench):
    app.add_typer(commands.app)
app.add_typer(params.app, name="params")
kb = typer.Typer(help="See and add to what the lab knows.", no_args_is_help=True)
for commands in (knowledge, examples):
    kb.add_typer(commands.app)
app.add_typer(kb, name="kb")
app.add_typer(evals.app, name="eval")


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"tunegraph {version('tunegraph')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def run() -> None:
    try:
        app(prog_name="tunegraph")
    except (InputError, StoreError) as error:
        _fail(error, BAD_INPUT)
    except (BackendError, RoleError, OSError) as error:
        _fail(error, FAILED)


def _fail(error: Exception, status: int) -> NoReturn:
    if "--json" in sys.argv:
        print(json.dumps({"error": str(error)}))
    else:
        print(f"Error: {plain(str(error))}", file=sys.stderr)
    sys.exit(status)
