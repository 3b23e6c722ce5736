"""Commands that start, steer and show runs."""

import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..store import Run
from ..tools.errors import InputError
from . import display, text
from .asking import ask
from .language import warn_of_idle_steps
from .options import FAILED, WAITING, Bind, ModelOptions, Options, RunId, assignments, with_options
from .output import write_line
from .signals import pause_on_signals

if TYPE_CHECKING:
    from ..graph import Lab
    from ..graph.execution import Listener

app = typer.Typer()


_EXAMPLES = """\b
Examples:
  tunegraph run "Fully calibrate Q1" --seed 7
  tunegraph run "Measure T1 on all qubits" --device lattice:4x4
  tunegraph run tune_up.md --bind dut=Q2 --lab lab.toml

Exit status: 0 complete, 1 failed, 2 bad input, 3 paused or waiting for approval."""


@app.command(epilog=_EXAMPLES)
@with_options
def run(
    options: ModelOptions,
    source: Annotated[str, typer.Argument(metavar="TEXT|FILE.md", help="What to do, in words or in a file.")],
    bind: Bind = None,
) -> None:
    """Plan a procedure, check it, and run it."""
    lab = options.open_lab()
    plan = lab.plan(source, **assignments(bind, "--bind"))
    warn_of_idle_steps(plan)
    options.remember(lab)
    _attend(options, lab, lambda listener: lab.run_checked(plan, listener))


@app.command(epilog='Example: tunegraph resume 3 --edit "frequency=4.888 GHz"')
@with_options
def resume(
    options: ModelOptions,
    run: RunId,
    approve: Annotated[bool, typer.Option("--approve", help="Say yes to what the run asked.")] = False,
    reject: Annotated[bool, typer.Option("--reject", help="Say no.")] = False,
    edit: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Say yes, to this value.")
    ] = None,
) -> None:
    """Go on with a run that is paused, was killed, or was cut short by an error."""
    if reject and (approve or edit):
        raise InputError("--reject cannot go with --approve or --edit.")
    answer = (
        {"edit": assignments(edit, "--edit")}
        if edit
        else "approve"
        if approve
        else "reject"
        if reject
        else None
    )
    lab = _lab_of(options, run)
    _attend(options, lab, lambda listener: lab.resume(run, answer, listener=listener))


@app.command(epilog="Example: tunegraph retry 3")
@with_options
def retry(options: ModelOptions, run: RunId) -> None:
    """Run a failed run's plan again, on just the qubits or pairs that failed."""
    lab = _lab_of(options, run)
    _attend(options, lab, lambda listener: lab.retry(run, listener=listener))


@app.command(epilog="Example: tunegraph pause 3")
@with_options
def pause(options: Options, run: RunId) -> None:
    """Pause a run that another process is working on."""
    options.open_store().pause(run)
    options.print({"run": run, "requested": "pause"}, lambda: text.say(f"Run {run} was asked to pause."))


@app.command(epilog="Example: tunegraph stop 3")
@with_options
def stop(options: Options, run: RunId) -> None:
    """End a run for good. What it has stored stays."""
    options.open_store().stop(run)
    options.print({"run": run, "requested": "stop"}, lambda: text.say(f"Run {run} was asked to stop."))


@app.command(epilog="Example: tunegraph show 3 --target Q17")
@with_options
def show(
    options: Options,
    run: RunId,
    target: Annotated[
        str | None, typer.Option(metavar="NAME", help="List just the steps of this qubit or pair.")
    ] = None,
) -> None:
    """Show a run's steps, and what it changed."""
    store = options.open_store()
    found = store.run(run)
    if target:
        found = _narrowed(found, target)

    def for_people() -> None:
        display.show_heading(found)
        display.show_trail(found.trail, store.parameters.of_run(run))
        if not target:
            display.show_ending(store, found)

    options.print(found.to_json(), for_people)


def _narrowed(run: Run, target: str) -> Run:
    wanted = set(target.casefold().split("-"))
    trail = [step for step in run.trail if wanted <= set(step.target.casefold().split("-"))]
    if not trail:
        raise InputError(f"Run {run.id} has no step on {target}.")
    return replace(run, trail=trail, steps=[step for step in trail if step.kind == "experiment"])


@app.command()
@with_options
def runs(options: Options) -> None:
    """List the runs, newest first."""
    rows = [
        {
            "run": heading.id,
            "status": heading.status,
            "started": datetime.fromtimestamp(heading.started).astimezone().isoformat(" ", "seconds"),
            "device": heading.device,
            "title": heading.title,
            "summary": heading.outcome.summary,
            "failed": heading.outcome.failed,
        }
        for heading in options.open_store().headings()
    ]
    shown = ("run", "status", "started", "device", "title")
    options.print(rows, lambda: text.table(shown, ([row[name] for name in shown] for row in rows)))


def _lab_of(options: Options, run: str) -> "Lab":
    store = options.open_store()
    setup = store.runs.details(store.heading(run).id)["setup"]
    if not (options.named or "lab" in setup or "device" in setup):
        raise InputError(
            f"Run {run} was started from Python with a set-up of its own. Use Lab.resume, or --lab."
        )
    if "lab" in setup and options.named and not options.lab:
        raise InputError(
            f"Run {run} needs the limits and approvals of {setup['lab']}. Name no device, or use --lab."
        )
    return options.open_lab(setup)


def _listening(options: Options, lab: "Lab", log: display.Log) -> AbstractContextManager["Listener | None"]:
    if options.as_json:
        return nullcontext()
    if not sys.stdout.isatty():
        return nullcontext(log.follow)
    from .live import watching

    return watching(lab, log)


def _attend(options: Options, lab: "Lab", work: Callable[[Any], Run]) -> None:
    """Follow a run, put its questions to the person at the terminal, and exit with its status."""
    pause_on_signals(lab.executor)
    log = display.Log(lab.store)
    with _listening(options, lab, log) as listener:
        done = work(listener)
    while done.outcome.question and not options.as_json:
        answer = ask(lab, done, interactive=sys.stdin.isatty() and sys.stdout.isatty())
        if answer is None:
            break
        if (latest := lab.show(done)).outcome.question != done.outcome.question:
            text.say("Somebody else has dealt with that meanwhile, so your answer was not used.")
            done = latest
            continue
        try:
            with _listening(options, lab, log) as listener:
                done = lab.resume(done, answer, listener=listener)
        except InputError as error:
            text.say(str(error))
            done = lab.show(done)
    options.print(done.to_json(), lambda: display.show_ending(lab.store, done))
    if options.as_json and done.status != "complete":
        write_line(text.plain(done.outcome.summary), sys.stderr)
    raise typer.Exit({"complete": 0, "paused": WAITING}.get(done.status, FAILED))
