"""The command that serves a lab to LangGraph Studio."""

import re
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..tools.errors import InputError
from .options import Bind, ModelOptions, assignments, with_options
from .output import write_line
from .text import plain, say

if TYPE_CHECKING:
    from langgraph.graph.state import CompiledStateGraph

    from ..graph import Lab

app = typer.Typer()


@app.command(epilog="Example: tunegraph studio --lab lab.toml tune_up.md")
@with_options
def studio(
    options: ModelOptions,
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[FILE.md]...", help="The procedures. By default, all that the lab knows."),
    ] = None,
    bind: Bind = None,
    port: Annotated[int, typer.Option(min=1, max=65535, help="On this machine alone.")] = 2024,
    browser: Annotated[bool, typer.Option("--browser", help="Open Studio, a page of LangChain's.")] = False,
) -> None:
    """Serve procedures as graphs to LangGraph Studio, with one more that takes any instruction."""
    if find_spec("langgraph_api") is None:
        raise InputError("This needs tunegraph's `studio` extra: uv sync --extra studio")
    bindings = assignments(bind, "--bind")
    if bindings and not files:
        raise InputError("--bind gives defaults to the files that are named, and none is.")
    from ..graph.studio.server import serve

    graphs = _graphs(options.open_lab(), files, bindings, keep_start=options.start is not None)
    options.print({"graphs": list(graphs)}, lambda: say(f"Serving {', '.join(graphs)}."))
    serve(graphs, port, open_browser=browser)


def _graphs(
    lab: "Lab", files: list[Path] | None, bindings: dict[str, str], *, keep_start: bool
) -> "dict[str, CompiledStateGraph]":
    from ..graph.studio import instruction_graph, procedure_graph

    graphs = {"instruction": instruction_graph(lab)}
    for file in dict.fromkeys(files or [Path(known.source) for known in lab.knowledge_base.procedures]):
        name = re.sub(r"\W+", "_", file.stem).strip("_") or "procedure"
        while name in graphs:
            name += "_2"
        try:
            graphs[name] = procedure_graph(lab, file, bindings, keep_start=keep_start)
        except InputError as error:
            if files:
                raise
            write_line(plain(f"Left out {file.name}: {error}"), sys.stderr)
    return graphs
