"""Made-up labs, with experiments and procedures of their own for the translator to learn."""

from pathlib import Path
from types import new_class
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, create_model

from ..graph.translation import EmbeddedTranslator, Scope
from ..knowledge_base import KnowledgeBase
from ..knowledge_base.procedures import Procedure
from ..tools.chip import Chip
from ..tools.experiment import Aliases, Arguments, Output, Tool
from ..tools.experiments import BUILT_IN
from ..tools.units import Unit

CHIP = Chip(("Q1", "Q2", "Q8"), (("Q1", "Q2"), ("Q1", "Q8")))
_TYPES = {"float": float, "int": int, "bool": bool}


class _Value(BaseModel):
    name: str
    type: str | list[str | int] = "float"
    """A type's name, or the choices."""
    unit: str = ""
    description: str = ""
    aliases: tuple[str, ...] = ()

    def field(self) -> Any:
        kind = _TYPES[self.type] if isinstance(self.type, str) else Literal[*self.type]
        marked = Annotated[kind | None, Unit(self.unit), Aliases(*self.aliases)]  # pyright: ignore
        return marked, Field(None, description=self.description)


class _Tool(BaseModel):
    name: str
    doc: str
    aliases: tuple[str, ...] = ()
    phrasings: tuple[str, ...] = ()
    acts_on: str = "qubit"
    fields: list[_Value] = []
    outputs: list[_Value] = []

    def build(self) -> type[Tool]:
        fields = {value.name: value.field() for value in self.fields}
        members = self.model_dump(include={"name", "aliases", "phrasings", "acts_on"}) | {
            "__doc__": self.doc,
            "outputs": {value.name: Output(value.description, value.unit) for value in self.outputs},
            "Arguments": create_model("Arguments", __base__=Arguments, **fields),
        }
        return new_class(self.name, (Tool,), exec_body=lambda namespace: namespace.update(members))


class _Procedure(BaseModel):
    title: str
    background: str = ""


class MadeUpLab(BaseModel):
    """NAME.json, beside the NAME.jsonl that is written for it. Without one, the lab is the default."""

    with_built_in: bool = True
    tools: list[_Tool] = []
    procedures: list[_Procedure] = []

    @classmethod
    def of(cls, cases: Path) -> "MadeUpLab":
        path = cases.with_suffix(".json")
        return cls.model_validate_json(path.read_bytes()) if path.exists() else cls()

    def translator(self) -> EmbeddedTranslator:
        own = {tool.name: tool.build() for tool in self.tools}
        tools = {**BUILT_IN, **own} if self.with_built_in else own
        return EmbeddedTranslator(KnowledgeBase(tools, shipped=self.with_built_in), CHIP)

    def scope(self) -> Scope:
        return Scope(
            procedures=[
                Procedure(one.title, tuple(one.title.split("`")[1::2]), one.background, (), "")
                for one in self.procedures
            ]
        )
