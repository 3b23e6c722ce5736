from typing import Annotated

import pytest
from pydantic import Field

from tunegraph.graph.planning import EmbeddedPlanner, make_plan
from tunegraph.graph.planning.logic import negation
from tunegraph.graph.translation import EmbeddedTranslator
from tunegraph.knowledge_base import KnowledgeBase
from tunegraph.tools.chip import Chip
from tunegraph.tools.experiment import Arguments, Output, Tool
from tunegraph.tools.experiments import BUILT_IN
from tunegraph.tools.search import Search
from tunegraph.tools.units import FULL_SCALE, Amplitude, Hertz, Unit

CHAIN = Chip(("Q1", "Q2", "Q3"), (("Q1", "Q2"), ("Q2", "Q3")))


class Chevron(Tool):
    """Measure the chevron pattern of a pair."""

    acts_on = "pair"
    outputs = {"swap_rate": Output("rate of the exchange", "Hz")}

    class Arguments(Arguments):
        frequency: Hertz | None = Field(None, description="drive frequency")
        amplitude: Amplitude | None = Field(None, description="drive amplitude")


class BiasSearch(Search):
    """Propose the next bias point of a pair."""

    acts_on = "pair"
    phrasings = ("propose the next bias point",)
    outputs = {
        "frequency": Output("drive frequency", "Hz"),
        "amplitude": Output("drive amplitude", FULL_SCALE),
    }


class AlignMirror(Tool):
    """Align the mirror for the most light in the fibre."""

    acts_on = "nothing"
    outputs = {"power": Output("power in the fibre", "W"), "locked": Output("whether the laser is locked")}

    class Arguments(Arguments):
        travel: Annotated[float, Unit("m")] | None = Field(None, description="travel of the stage")


SINGLE = (
    "ramsey",
    "rabi",
    "time_rabi",
    "pingpong",
    "drag",
    "t1",
    "echo",
    "readout",
    "randomized_benchmarking",
)
TOOLS = {name: BUILT_IN[name] for name in SINGLE} | {
    tool.name: tool for tool in (Chevron, BiasSearch, AlignMirror)
}


@pytest.fixture(scope="session")
def planned():
    knowledge_base = KnowledgeBase(TOOLS)
    translators = {}

    def plan(source, chip=CHAIN, **bindings):
        if chip not in translators:
            translators[chip] = EmbeddedTranslator(knowledge_base, chip)
        roles = {"planner": EmbeddedPlanner(TOOLS), "translator": translators[chip]}
        return make_plan(source, bindings, knowledge_base=knowledge_base, chip=chip, **roles)

    return plan


@pytest.fixture(scope="session")
def sketch():
    """A plan in one line, with only what differs from the defaults: "t1 r3 [t1<5e-05:3] fail:2 | echo"."""

    def side(value):
        if isinstance(value, float):
            return f"{value:g}"
        scale, shift = f"{value.scale:g}*" * (value.scale != 1), f"{value.shift:+g}" * (value.shift != 0)
        return (
            scale + "stored " * value.stored + value.name + (f"@{value.stage}" if value.stage else "") + shift
        )

    def condition(when):
        def comparison(c):
            return (f"abs({side(c.left)})" if c.absolute else side(c.left)) + c.operator + side(c.right)

        any_of = negation(when.any_of) if when.negated else when.any_of
        return " or ".join("&".join(map(comparison, group)) for group in any_of)

    def stage(stage, following):
        words = [
            f"({line(stage.procedure)})"
            if stage.procedure
            else (stage.experiment or "decide").replace("randomized_benchmarking", "rb")
        ]
        words += [f"r{stage.retries}"] * (stage.retries != (2 if stage.experiment else 0)) + [
            "ask"
        ] * stage.approval
        for branch in stage.branches:
            after = f"{branch.after} " * (branch.after != "success")
            times = f" x{branch.times}" * (branch.times is not None)
            words.append(f"[{after}{condition(branch.when)}:{branch.to}{times}]")
        words += [f"ok:{stage.on_success}"] * (stage.on_success != following)
        return " ".join(words + [f"fail:{stage.on_failure}"] * (stage.on_failure != "failed"))

    def line(plan):
        following = [stage.id for stage in plan.stages[1:]] + ["complete"]
        requires = f" => {condition(plan.requires)}" if plan.requires else ""
        return " | ".join(map(stage, plan.stages, following)) + requires

    return line
