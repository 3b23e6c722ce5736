"""`Lab`: a device, its tools and procedures, and the place where its runs are kept.

Heavy libraries are imported where they are first needed, since imports are most of a short command's time.
"""

import textwrap
from collections.abc import AsyncGenerator, Callable, Generator, Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from ..store import Run, Store
from ..tools.backend import Backend
from ..tools.chip import Parameters
from ..tools.errors import InputError
from ..tools.experiment import Experiment, Tool
from ..tools.no_backend import NoBackend
from ..tools.parameters import PARAMETERS
from ..tools.results import Trace
from ..tools.targets import Target
from . import streaming
from .checking import check_plan
from .editing import changes_by_hand, initial_changes
from .events import Event
from .execution import Listener
from .guard import Guard
from .hooks import Hooks
from .plan import Plan
from .policy import Policy
from .roles import Roles
from .settings import Settings
from .views import RunView, view

if TYPE_CHECKING:
    from langchain_core.tools import BaseTool
    from langgraph.checkpoint.base import BaseCheckpointSaver
    from langgraph.graph.state import CompiledStateGraph

    from ..knowledge_base import KnowledgeBase
    from .executor import Executor
    from .translation import Call

DEFAULT_HOME = ".tunegraph"
_FILE_ENDINGS = (".md", ".markdown", ".txt")

Source = str | Path | Plan
"""Words, the path of a Markdown file, or a plan that has been made already."""


class Lab:
    def __init__(
        self,
        backend: Backend,
        *,
        home: str | Path = DEFAULT_HOME,
        tools: Iterable[Callable[..., Any]] = (),
        hooks: Iterable[Hooks] = (),
        settings: Settings | None = None,
        model: str | None = None,
    ) -> None:
        if odd := [qubit for qubit in backend.chip.qubits if "-" in qubit]:
            raise InputError(f"The qubit name {odd[0]} has a hyphen, which is kept for the names of pairs.")
        self.backend = backend
        self.home = Path(home).expanduser().absolute()
        self.hooks = list(hooks)
        self.settings = settings or Settings()
        self.model = model
        """A language model that takes every role, whatever the settings say."""
        self.roles = Roles(self)
        self.setup: dict[str, Any] = {}
        """How to make this lab again. It is stored with each run, for `tunegraph resume`."""
        self._own_tools = list(tools)

    @classmethod
    def simulated(
        cls,
        device: str = "chain3",
        seed: int = 0,
        start: str = "drifted",
        *,
        faults: Iterable[str] = (),
        home: str | Path = DEFAULT_HOME,
        tools: Iterable[Callable[..., Any]] = (),
        hooks: Iterable[Hooks] = (),
        model: str | None = None,
        **sections: Any,
    ) -> Self:
        """A lab on the simulator. `sections` are those of lab.toml, such as `limits={"shots": 2000}`."""
        from ..simulator import Simulator

        faults = tuple(faults)
        backend = Simulator(device, seed, start, faults)
        lab = cls(backend, home=home, tools=tools, hooks=hooks, settings=Settings.of(**sections), model=model)
        if not (lab._own_tools or lab.hooks or sections):  # a command would resume its runs without them
            lab.setup = {"device": device, "seed": seed, "start": start, "faults": list(faults)}
        return lab

    @classmethod
    def load(cls, path: str | Path, *, home: str | Path = DEFAULT_HOME, model: str | None = None) -> Self:
        """The lab that a lab.toml describes."""
        from .own import equip

        settings = Settings.read(Path(path))
        backend, tools, hooks = equip(settings, Path(path))
        lab = cls(backend, home=home, tools=tools, hooks=hooks, settings=settings, model=model)
        lab.setup = {"lab": str(Path(path).absolute())}
        return lab

    # What the lab is made of

    @cached_property
    def store(self) -> Store:
        url = self.settings.store.url
        return Store(self.home, url.get_secret_value() if url else None)

    @cached_property
    def tools(self) -> Mapping[str, type[Tool]]:
        """By name. A lab's own tool takes the place of a built-in one of the same name."""
        found: dict[str, type[Tool]] = {}
        if not isinstance(self.backend, NoBackend):
            from ..tools.experiments import BUILT_IN

            found |= BUILT_IN
        if self._own_tools:
            from ..tools.wrapping import as_experiment

            found |= {tool.name: tool for tool in map(as_experiment, self._own_tools)}
        return found

    @cached_property
    def units(self) -> dict[str, str]:
        """The unit of each parameter and value, by name."""
        units = {name: "" for tool in self.tools.values() for name in tool.writes}
        units |= {name: output.unit for tool in self.tools.values() for name, output in tool.outputs.items()}
        return units | {name: parameter.unit for name, parameter in PARAMETERS.items()}

    @cached_property
    def knowledge_base(self) -> "KnowledgeBase":
        from ..knowledge_base import KnowledgeBase

        known = self.settings.knowledge
        return KnowledgeBase(
            self.tools,
            known.procedures,
            embedding_folder=known.embeddings,
            server=known.server,
            default_folder=self.home / "procedures",
            shipped=not isinstance(self.backend, NoBackend),
        )

    @cached_property
    def guard(self) -> Guard:
        return Guard(self.settings.limits, self.backend, self.tools)

    @cached_property
    def policy(self) -> Policy:
        return Policy(self.settings.approval, self.units, self.backend.simulated)

    @cached_property
    def executor(self) -> "Executor":
        from .executor import Executor

        return Executor(self)

    # Parameters

    @property
    def parameters(self) -> Parameters:
        """The device's current values in SI units, by qubit or pair."""
        self.register_device()
        return self.store.parameters.current(self.backend.name)

    def register_device(self) -> None:
        """Give a home that does not know the device yet the backend's initial parameters."""
        if not self.store.parameters.knows(self.backend.name):
            self.store.parameters.add_device(self.backend.name, initial_changes(self.backend))

    def set_parameters(self, target: str, /, **values: float | str) -> None:
        """Store values by hand, in SI or typed with a unit: `set_parameters("Q1", frequency="4.9 GHz")`."""
        changes = changes_by_hand(self, target, values)
        with self.store.holding(self.backend.name):
            self.store.parameters.apply(self.backend.name, changes, "set by hand")

    def rollback(self, run: Run | str) -> Parameters:
        """Bring back the values from before a run."""
        self.store.rollback(_id(run))
        return self.parameters

    # From words to a graph

    def translate(self, text: str, /, **bindings: Any) -> "Call":
        from .planning import scope_of

        return self.roles.translator.translate(text, scope_of(bindings, self.backend.chip))

    def plan(self, source: Source, /, **bindings: Any) -> Plan:
        """The checked plan. Raises `InputError` for anything that could not run as it is written."""
        plan = source if isinstance(source, Plan) else self.read(source, bindings)
        check_plan(plan, self)
        return plan

    def read(self, source: str | Path, bindings: Mapping[str, Any]) -> Plan:
        """The plan, not yet checked against the limits and the stored calibrations."""
        from .planning import make_plan

        one_line = isinstance(source, str) and "\n" not in source
        is_file = not isinstance(source, str) or (one_line and source.lower().endswith(_FILE_ENDINGS))
        plan = make_plan(
            Path(source) if is_file else source,
            bindings,
            knowledge_base=self.knowledge_base,
            chip=self.backend.chip,
            planner=self.roles.planner,
            translator=self.roles.translator,
        )
        plan.request = str(source) if one_line and not is_file else plan.title
        for name, value in bindings.items():
            shown = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
            plan.request = plan.request.replace(f"`{name}`", textwrap.shorten(shown, 60))
        return plan

    def compile(
        self, source: Source, /, *, checkpointer: "BaseCheckpointSaver | None" = None, **bindings: Any
    ) -> "CompiledStateGraph":
        """A plain LangGraph graph. Each invocation is a run, under the same guard and device lock."""
        from .compiling import compile_graph

        return compile_graph(self, source, bindings, checkpointer)

    def as_tools(self) -> "list[BaseTool]":
        """The experiments as LangChain tools. Each call is a run of one step."""
        from .calling import as_tools

        return as_tools(self)

    # Runs

    def run(self, source: Source, /, *, listener: Listener | None = None, **bindings: Any) -> RunView:
        """Plan, check and run. A run that fails or waits is returned too, and its `outcome` says why."""
        return self.run_checked(self.plan(source, **bindings), listener)

    def run_checked(
        self, plan: Plan, listener: Listener | None = None, only: list[list[str]] | None = None
    ) -> RunView:
        """Run what `plan` has just returned, on all its targets or `only` these. The guard sees each call."""
        from .driving import drive  # slow: after a refusal is ruled out, and before the device is taken

        return drive(self, self.executor.begin(plan, only), listener)

    async def arun(self, source: Source, /, **bindings: Any) -> RunView:
        """Cancelling the task pauses the run and frees the device."""
        return await streaming.arun(self, source, bindings)

    def stream(self, source: Source, /, **bindings: Any) -> Generator[Event, None, None]:
        """Run, and yield each event. Leaving early pauses the run and frees the device."""
        return streaming.stream(self, source, bindings)

    def astream(self, source: Source, /, **bindings: Any) -> AsyncGenerator[Event, None]:
        return streaming.astream(self, source, bindings)

    def retry(self, run: Run | str, *, listener: Listener | None = None) -> RunView:
        """A new run of the same plan, on just the targets that failed."""
        earlier = self.show(run)
        if earlier.device != self.backend.name:
            raise InputError(
                f"Run {earlier.id} is on {earlier.device}, but this lab has {self.backend.name}."
            )
        if not earlier.outcome.failed:
            raise InputError(f"Run {earlier.id} is {earlier.status}, and has no failed targets to repeat.")
        plan = self.plan(Plan.model_validate(earlier.plan))
        return self.run_checked(plan, listener, earlier.outcome.failed)

    def resume(self, run: Run | str, answer: Any = None, *, listener: Listener | None = None) -> RunView:
        """Go on with a run. `answer` is "approve", "reject" or {"edit": {name: value}}, if it asked."""
        from .approvals import Answer
        from .driving import drive

        heading = self.store.heading(_id(run))
        question = heading.outcome.question
        if answer is not None and question is None:
            raise InputError(f"Run {heading.id} is {heading.status}, and is not waiting for an answer.")
        if heading.status in ("complete", "failed") and not heading.outcome.resumable:
            return self.show(run)
        answer = None if answer is None else Answer.of(answer).model_dump()
        self.executor.reopen(heading.id)
        if question and answer:
            self.store.runs.answer(heading.id, question["id"], answer)
        resumed = drive(self, heading.id, listener)
        if problem := (resumed.outcome.question or {}).get("problem"):
            raise InputError(f"{problem} Run {resumed.id} is still waiting for an answer.")
        return resumed

    def show(self, run: Run | str) -> RunView:
        return view(self, _id(run))

    def plot(self, run: Run | str, step: int) -> bytes | None:
        """A step's plot as a PNG, if it has one."""
        from ..tools.drawing import png
        from ..tools.plots import Plot

        plot = Plot.model_validate(self.store.steps.plot(_id(run), step) or {})
        return png(plot) if plot.panels else None

    def stored(self, run: Run | str, step: int) -> tuple[Experiment, Trace]:
        """A step's experiment as it was called, and its raw data."""
        record = self.store.steps.get(_id(run), step)
        tool = self.tools.get(record.experiment)
        if record.kind != "experiment" or tool is None or not issubclass(tool, Experiment):
            raise InputError(
                f"Step {step} of run {_id(run)} is not a measurement by one of this lab's experiments."
            )
        parameters, raw = self.store.steps.data(_id(run), step)
        arguments = tool.validate(record.arguments)
        return tool(
            arguments, Target(tuple(arguments.qubits), self.backend.chip, parameters)
        ), Trace.from_bytes(raw)


def _id(run: Run | str | int) -> str:
    return run.id if isinstance(run, Run) else str(run)
