"""The commands put together, and how their errors reach the user."""

import os
import sys
from contextlib import nullcontext
from typing import Annotated, NoReturn

import typer

from ..store import StoreError
from ..tools.errors import BackendError, InputError, RoleError
from . import (
    analysis,
    bench,
    evals,
    examples,
    init,
    knowledge,
    language,
    params,
    qibolab,
    reports,
    runs,
    studio,
)
from .options import BAD_INPUT, FAILED
from .output import emit, json_alone, mend_streams, wants_json, write_line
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
app.add_typer(qibolab.app, name="qibolab")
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


def run() -> NoReturn:
    mend_streams()
    with json_alone() if wants_json() else nullcontext():
        try:
            _check_encoding(sys.argv[1:])
            # On its own, Typer prints a mistake in the command line with its usage, which is for people.
            sys.exit(app(prog_name="tunegraph", standalone_mode=not wants_json()) or 0)
        except typer.TyperException as error:
            _fail(error.format_message(), BAD_INPUT)
        except (InputError, StoreError) as error:
            _fail(str(error), BAD_INPUT)
        except (FileNotFoundError, IsADirectoryError, NotADirectoryError, PermissionError) as error:
            _fail(
                f"Cannot use {error.filename}: {error.strerror}." if error.filename else str(error), BAD_INPUT
            )
        except (BackendError, RoleError, OSError) as error:
            _fail(str(error), FAILED)


def _check_encoding(words: list[str]) -> None:
    for word in words:
        try:
            word.encode()
        except UnicodeEncodeError:
            raise InputError(
                f"{os.fsencode(word)!r:.80} is not {sys.getfilesystemencoding()} text."
            ) from None


def _fail(message: str, status: int) -> NoReturn:
    if wants_json():
        emit({"error": message})
    else:
        write_line(f"Error: {plain(message)}", sys.stderr)
    sys.exit(status)
