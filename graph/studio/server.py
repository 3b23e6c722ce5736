"""LangGraph's development server, run in this process on graphs that are already made."""

import os
import sys
from collections.abc import Mapping
from types import ModuleType

from langgraph.graph.state import CompiledStateGraph

DEFAULT_ENVIRONMENT = {
    "LANGGRAPH_CLI_NO_ANALYTICS": "1",
    "LANGGRAPH_NO_VERSION_CHECK": "true",
    "LANGSMITH_TRACING": "false",
    # The server's own default would let any page that is open in the browser start a run.
    "CORS_ALLOW_ORIGINS": "https://smith.langchain.com",
}


def serve(graphs: Mapping[str, CompiledStateGraph], port: int, *, open_browser: bool) -> None:
    """On this machine alone, since the server asks nobody who they are. Returns when it is interrupted."""
    for name, value in DEFAULT_ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    from langgraph_api.cli import run_server

    # The server takes graphs only by the name of a module and of a variable in it.
    module = sys.modules["tunegraph_served"] = ModuleType("tunegraph_served")
    vars(module).update(graphs)
    paths = {name: f"{module.__name__}:{name}" for name in graphs}
    run_server("127.0.0.1", port, reload=False, graphs=paths, open_browser=open_browser)
