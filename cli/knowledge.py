"""Commands for what the lab knows."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from . import text
from .options import FAILED, Bind, ModelOptions, Options, assignments, with_options
from .text import say

if TYPE_CHECKING:
    from ..graph.own.drafting import Imported
    from ..knowledge_base.catalogue import Entry

app = typer.Typer()


@app.command("list")
@with_options
def list_(options: Options) -> None:
    """Show the lab's experiments, procedures and drafts, and the files that cannot be read."""
    from ..knowledge_base.drafts import drafts_in

    known = options.open_lab().knowledge_base
    readable = [one for one in known.procedures if Path(one.source) not in known.broken]
    listed: dict[str, Any] = {
        "experiments": [_described(tool) for tool in known.tools.values()],
        "procedures": [_described(procedure) for procedure in readable],
        "drafts": [str(path) for path in drafts_in(known.folder)] if known.folder else [],
        "broken": [{"file": str(path), "problem": why} for path, why in known.broken.items()],
    }

    def for_people() -> None:
        for tool in listed["experiments"]:
            say(f"{tool['name']}: {tool['summary']}")
            say(f"    takes {_fields(tool['arguments'])}; gives {_fields(tool['outputs'])}")
        say()
        text.table(("procedure", "file"), ((one["name"], one["file"]) for one in listed["procedures"]))
        for path in listed["drafts"]:
            say(f"Draft, not accepted yet: {path}")
        for broken in listed["broken"]:
            say(f"Broken: {broken['problem']}")

    options.print(listed, for_people)


def _described(entry: "Entry") -> dict[str, Any]:
    from ..knowledge_base.catalogue import summary_of
    from ..knowledge_base.procedures import Procedure

    if isinstance(entry, Procedure):
        return {"kind": "procedure", "name": entry.title or Path(entry.source).stem, "file": entry.source}
    inputs = {
        name: one for name, one in entry.inputs().items() if name != "qubits" or entry.acts_on != "nothing"
    }
    return {
        "kind": "experiment",
        "name": entry.name,
        "summary": summary_of(entry),
        "arguments": {name: field.unit for name, field in inputs.items()},
        "outputs": {name: output.unit for name, output in entry.outputs.items()},
    }


def _fields(units: dict[str, str]) -> str:
    return ", ".join(f"{name} ({unit})" if unit else name for name, unit in units.items()) or "nothing"


@app.command(epilog='Example: tunegraph kb search "how long does it stay excited"')
@with_options
def search(
    options: Options,
    words: Annotated[str, typer.Argument(metavar="TEXT", help="What you want to do.")],
    count: Annotated[int, typer.Option(min=1, max=100, help="How many to show.")] = 5,
) -> None:
    """Show the experiments and procedures that are closest in meaning."""
    matches = options.open_lab().knowledge_base.rank(words, count)
    found: list[dict[str, Any]] = [
        _described(match.entry) | {"similarity": round(match.similarity, 3)} for match in matches
    ]
    rows = ((f"{one['similarity']:.2f}", one["kind"], one["name"]) for one in found)
    options.print(found, lambda: text.table(("similarity", "kind", "name"), rows))


@app.command()
@with_options
def check(options: ModelOptions, bind: Bind = None) -> None:
    """Read and plan each of the lab's procedures, and list those that could not run."""
    from ..graph.own.knowledge import problems

    found = list(problems(options.open_lab(), assignments(bind, "--bind")))
    lines = [why if file in why else f"{file}: {why}" for file, why in found]
    options.print(
        {"problems": [{"file": file, "problem": why} for file, why in found]},
        lambda: say("\n".join(lines) or "Nothing is broken."),
    )
    raise typer.Exit(FAILED if found else 0)


@app.command("import", epilog="Example: tunegraph kb import cooldown.ipynb --lab lab.toml")
@with_options
def import_(
    options: ModelOptions,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Notes: text, Markdown, a notebook or a script.")
    ],
) -> None:
    """Turn notes into draft procedures, and list what could not be placed. Nothing is run."""
    from ..graph.own.drafting import import_notes

    notes = import_notes(options.open_lab(), file)
    drafts = [
        {"title": note.title, "file": str(note.file), "runs": note.runs, "problem": note.problem}
        for note in notes
        if note.file
    ]
    unplaced = [
        {"place": one.place, "text": one.text, "reason": one.problem}
        for note in notes
        for one in note.unplaced
    ]
    options.print({"drafts": drafts, "unplaced": unplaced}, lambda: _show_import(notes))
    raise typer.Exit(0 if drafts else FAILED)


def _show_import(notes: "list[Imported]") -> None:
    for note in notes:
        if note.file:
            state = f"does not plan: {note.problem}" if note.problem else f"runs {', '.join(note.runs)}"
            say(f"{note.title}: a draft that {state}")
            say(f"  Read {note.file}, and then: tunegraph kb accept {note.file.stem}")
        else:
            say(f"{note.title}: no draft, as nothing in it is a step")
        for one in note.unplaced:
            say(f"  Not placed, {one.place}: {one.text[:200]}\n    {one.problem}")


@app.command()
@with_options
def accept(
    options: ModelOptions,
    draft: Annotated[str, typer.Argument(metavar="DRAFT", help="Its name or file, as `kb list` shows.")],
    bind: Bind = None,
) -> None:
    """Make a draft that you have read one of the lab's procedures."""
    from ..graph.own import knowledge

    path = knowledge.accept(options.open_lab(), draft, assignments(bind, "--bind"))
    options.print({"file": str(path)}, lambda: say(f"Accepted as {path}."))
