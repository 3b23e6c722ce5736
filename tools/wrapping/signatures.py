"""A schema from a signature and a docstring, and the way back from checked arguments to a call."""

import collections.abc
import enum
import inspect
import math
import typing
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from docstring_parser import DocstringParam
from pydantic import AfterValidator, AllowInfNan, Field, TypeAdapter, ValidationError, create_model
from pydantic.fields import FieldInfo

from ..errors import InputError
from ..experiment import Aliases, Arguments
from ..targets import Qubit, Target
from ..units import Unit
from .annotations import unwrap
from .description import ActsOn
from .scales import Named, Scale, read_unit

_ONE_QUBIT = ("dut", "qubit", "qubit_name", "qubit_id")
_SEVERAL_QUBITS: dict[str, ActsOn] = {"duts": "group", "qubits": "group", "pair": "pair"}
_PAIRS = (("control", "target"), ("control_qubit", "target_qubit"), ("dut1", "dut2"), ("qubit1", "qubit2"))
_SIMPLE = {kind.__name__: kind for kind in (bool, int, float, str)}
_UNTYPED = (inspect.Parameter.empty, Any)


@dataclass(frozen=True)
class Argument:
    """One parameter of the code that a procedure may set."""

    named: Named
    kind: Any
    """`int | float` where the code does not say which."""
    markers: list[Any]
    default: Any

    def field(self) -> tuple[Any, Any]:
        scale, kind = self.named.scale, self.kind
        markers = [marker for marker in self.markers if not isinstance(marker, Unit | str)]
        if scale.factor != 1 and kind in (int, float, int | float):
            kind, markers = float, [*(m for m in markers if isinstance(m, Aliases)), self._own_rules(markers)]
        if kind is float:
            markers.append(AllowInfNan(False))
        annotation = _annotated(kind, Unit(scale.unit), Aliases(*self.named.aliases), *markers)
        default = ... if self.default is inspect.Parameter.empty else scale.to_si(self.default)
        if isinstance(default, float) and not math.isfinite(default):  # JSON has no infinity
            default = None
        described = Field(default, description=self.named.description)
        return (annotation | None if default is None else annotation), described

    def for_code(self, value: Any) -> Any:
        value = self.default if value is None else self.named.scale.from_si(value)
        is_whole = isinstance(value, float) and value.is_integer()
        return int(value) if is_whole and self.kind in (int, int | float) else value

    def _own_rules(self, markers: list[Any]) -> AfterValidator:
        """Bounds and wholeness hold in the code's unit."""
        own = TypeAdapter(_annotated(self.kind, None, *markers))

        def check(value: float) -> float:
            try:
                own.validate_python(self.for_code(value))
            except ValidationError as error:
                problem = error.errors()[0]["msg"].lower()
                raise ValueError(f"as {self.named.own_name}={self.for_code(value)}, {problem}") from None
            return value

        return AfterValidator(check)


class Signature:
    def __init__(
        self,
        parameters: Mapping[str, inspect.Parameter],
        hints: Mapping[str, Any],
        documented: Mapping[str, DocstringParam],
        acts_on: ActsOn | None,
    ) -> None:
        self._hints = hints
        self.order = list(parameters)
        self.for_qubits, implied = ([], "nothing") if acts_on == "nothing" else _qubits(parameters, hints)
        self.acts_on: ActsOn = acts_on or implied
        self.arguments: dict[str, Argument] = {}
        for name, parameter in parameters.items():
            if name in self.for_qubits:
                continue
            argument = _argument(parameter, hints.get(name, parameter.empty), documented.get(name))
            if argument is None and parameter.default is parameter.empty:
                raise InputError(
                    f"a procedure cannot supply its argument `{name}`. Give that a default, or a type "
                    "such as float, int, bool or str."
                )
            if argument and argument.named.name in (*self.arguments, "qubits"):
                raise InputError(
                    f"its argument `{name}` would be the second one called {argument.named.name}."
                )
            if argument:
                self.arguments[argument.named.name] = argument

    def model(self) -> type[Arguments]:
        fields: dict[str, Any] = {name: argument.field() for name, argument in self.arguments.items()}
        return create_model("Arguments", __base__=Arguments, **fields)

    def for_code(self, arguments: Arguments, target: Target) -> dict[str, Any]:
        """The keywords to call the code with, in its own units."""
        named = {a.named.own_name: a.for_code(getattr(arguments, name)) for name, a in self.arguments.items()}
        for index, name in enumerate(self.for_qubits):
            kind = unwrap(self._hints.get(name))[0]
            qubits = target.qubits if Qubit in (kind, *typing.get_args(kind)) else target.names
            named[name] = list(qubits) if name in _SEVERAL_QUBITS else qubits[index]
        return named

    def in_si(self, own: Mapping[str, Any]) -> dict[str, Any]:
        """The code's own keywords, as tunegraph's arguments. Any other stays, for the schema to refuse."""
        by_own_name = {argument.named.own_name: argument.named for argument in self.arguments.values()}
        converted = {n.name: n.scale.to_si(own[name]) for name, n in by_own_name.items() if name in own}
        return {name: value for name, value in own.items() if name not in by_own_name} | converted


def _qubits(
    parameters: Mapping[str, inspect.Parameter], hints: Mapping[str, Any]
) -> tuple[list[str], ActsOn]:
    """The parameters that take the target, and what kind of target that is."""
    names = [name for name in parameters if unwrap(hints.get(name))[0] not in (float, bool)]
    for pair in _PAIRS:
        if set(pair) <= set(names):
            return list(pair), "pair"
    for name in names:
        if name in _SEVERAL_QUBITS:
            return [name], _SEVERAL_QUBITS[name]
        if name in _ONE_QUBIT or hints.get(name) is Qubit:
            return [name], "qubit"
    return [], "nothing"


def _argument(parameter: inspect.Parameter, hint: Any, documented: DocstringParam | None) -> Argument | None:
    """None for what words cannot express, such as an instrument or an array."""
    kind, markers = unwrap(hint)
    default = parameter.default
    if kind in _UNTYPED:
        kind = _guess(default, documented.type_name if documented else None)
    if parameter.name.startswith("_") or not _is_expressible(kind):
        return None
    described = [marker.description for marker in markers if isinstance(marker, FieldInfo)]
    description = next(filter(None, [documented and documented.description, *described]), "")
    if kind in (bool, str):
        return Argument(Named(parameter.name, parameter.name, description, Scale()), kind, markers, default)
    return Argument(read_unit(parameter.name, description, markers), kind, markers, default)


def _annotated(kind: Any, *markers: Any) -> Any:
    return Annotated[kind, *markers]


def _guess(default: Any, documented_type: str | None) -> Any:
    if documented_type:
        return _SIMPLE.get(documented_type.split(",")[0].split(" or ")[0].strip(), type(default))
    if default is inspect.Parameter.empty or default is None or type(default) is int:
        return int | float
    return float if isinstance(default, float) else type(default)


def _is_expressible(kind: Any) -> bool:
    origin = typing.get_origin(kind)
    if origin in (list, tuple, collections.abc.Sequence):
        return all(part is ... or part in _SIMPLE.values() for part in typing.get_args(kind))
    is_choice = origin is typing.Literal or isinstance(kind, enum.EnumType)
    return is_choice or kind in (*_SIMPLE.values(), int | float)
