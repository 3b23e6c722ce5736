"""The rules for what each folder may import, and that the graph knows no particular experiment."""

import ast
import re
from importlib.util import resolve_name
from pathlib import Path

import pytest

from tunegraph.tools.experiments import BUILT_IN

ROOT = Path(__file__).parents[1]
BELOW_GRAPH = {"tools", "store", "simulator", "knowledge_base", "report"}
MAY_IMPORT = {
    "tools": set(),
    "store": set(),
    "simulator": {"tools"},
    "knowledge_base": {"tools"},
    "report": {"store"},
    "graph": BELOW_GRAPH,
    "evals": BELOW_GRAPH | {"graph"},
    "cli": BELOW_GRAPH | {"graph", "evals"},
}


def nodes(folder):
    for file in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            yield file.relative_to(ROOT), node


def imports(folder):
    for file, node in nodes(folder):
        if isinstance(node, ast.Import):
            yield from ((file, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name(
                "." * node.level + (node.module or ""), ".".join(("tunegraph", *file.parent.parts))
            )
            yield from ((file, f"{module}.{alias.name}") for alias in node.names)


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_folder_imports_only_those_below_it(folder):
    ours = {(file, name.split(".")[1]) for file, name in imports(folder) if name.startswith("tunegraph.")}
    assert ours
    assert not {(file, other) for file, other in ours if other not in MAY_IMPORT[folder] | {folder}}


def test_the_graph_knows_no_particular_experiment():
    assert not [
        found
        for found in imports("graph")
        if re.match(r"tunegraph\.tools\.experiments\.(?!BUILT_IN)", found[1])
    ]
    texts = {(file, node.value) for file, node in nodes("graph") if isinstance(node, ast.Constant)}
    assert not {(file, text) for file, text in texts if text in BUILT_IN}


@pytest.mark.parametrize("folder", sorted(set(MAY_IMPORT) - {"simulator", "evals"}))
def test_nothing_else_reads_the_simulators_true_parameters(folder):
    assert not [
        file for file, node in nodes(folder) if isinstance(node, ast.Attribute) and node.attr == "true_device"
    ]
