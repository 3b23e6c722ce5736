"""Turns the calls in a notebook's or a note's code into instructions. The code is parsed, never run."""

import ast
import operator
import re
import warnings
from collections.abc import Iterator, Mapping
from textwrap import dedent
from typing import Any

from ..tools.errors import InputError
from ..tools.experiment import Tool
from ..tools.quantities import has_dimension
from ..tools.units import show
from ..tools.wrapping import Wrapped
from ..tools.wrapping.scales import read_unit, split_suffix

_ARITHMETIC = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_EMPTY_WORDS = {"run", "do", "measure", "perform", "calibrate", "experiment", "exp", "measurement"}
_QUBIT_KEYWORDS = ("dut", "duts", "qubit", "qubits", "q", "target", "targets")
_PLAINLY_SI = {"Hz": lambda size: size >= 1e4, "s": lambda size: size < 1e-3}
"""Other software counts in MHz and µs, so a bare 0.1 or 30 could be either."""
_SHOWN = 120


class Script:
    """Remembers plain assignments from one cell to the next."""

    def __init__(self, tools: Mapping[str, type[Tool]]) -> None:
        self._tools = {_words(name): tool for tool in tools.values() for name in tool.aliases}
        self._tools |= {_words(name): tool for name, tool in tools.items()}
        self._constants: dict[str, Any] = {}
        self._objects: dict[str, ast.Call] = {}

    def read(self, source: str) -> Iterator[tuple[int, str, str]]:
        """(line, instruction, "") for each call of a tool, and (line, code, why not) for what else acts."""
        source = re.sub(r"^[%!].*", "", dedent(source), flags=re.M)  # IPython's magics and shell commands
        try:
            with warnings.catch_warnings(action="ignore"):
                statements = ast.parse(source).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            yield 1, " ".join(source.split())[:_SHOWN], "This is not Python that can be parsed."
            return
        lines = source.split("\n")
        for statement in statements:
            try:
                if instruction := self._statement(statement):
                    yield statement.lineno, instruction, ""
            except (InputError, RecursionError) as error:
                yield statement.lineno, lines[statement.lineno - 1].strip()[:_SHOWN], str(error)

    def _statement(self, statement: ast.stmt) -> str | None:
        try:
            return self._effect(statement)
        finally:  # whatever it assigns, other than a plain value, is unknown from here on
            stored = (
                n for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
            )
            known = self._constant_of(statement)
            for name in stored:
                self._constants.pop(name.id, None)
            self._constants |= known

    def _constant_of(self, statement: ast.stmt) -> dict[str, Any]:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
                try:
                    return {name: self._value(value)}
                except InputError:
                    return {}
        return {}

    def _effect(self, statement: ast.stmt) -> str | None:
        match statement:
            case ast.Import() | ast.ImportFrom() | ast.Pass() | ast.Expr(ast.Constant() | ast.Name()):
                return None
            case ast.Assign([ast.Name(name)], ast.Call(args=[], keywords=[]) as call) if self._is_made(call):
                self._objects[name] = call
                return None
            case ast.Expr(ast.Call() as call) | ast.Assign(_, ast.Call() as call):
                return self._instruction(call)
        if self._constant_of(statement):
            return None
        raise InputError("Only plain calls are read from code. Put a loop or a condition into words.")

    def _is_made(self, call: ast.Call) -> bool:
        """Whether this only constructs one of the lab's classes, whose `run` comes later."""
        tool = self._tool(_name(call.func))
        return tool is not None and issubclass(tool, Wrapped) and _name(call.func)[0].isupper()

    def _instruction(self, call: ast.Call) -> str:
        called, keywords = call.func, call.keywords
        if isinstance(called, ast.Attribute) and called.attr == "run":
            made = self._objects.get(_name(called.value), called.value)
            if isinstance(made, ast.Call) and made.args:
                raise InputError("Cannot tell what the constructor's unnamed arguments are.")
            called, keywords = (
                (made.func, made.keywords + keywords) if isinstance(made, ast.Call) else (made, keywords)
            )
        if (tool := self._tool(_name(called))) is None:
            raise InputError(f"{_name(called) or 'This'} is none of the lab's experiments.")
        wrapped = tool.signature if issubclass(tool, Wrapped) else None
        order = wrapped.order if wrapped else ["qubit"]
        if len(call.args) > len(order) or any(keyword.arg is None for keyword in keywords):
            raise InputError("Cannot tell what its unnamed arguments are.")
        given = dict(zip(order, call.args, strict=False)) | {str(k.arg): k.value for k in keywords}
        qubits = [
            self._qubit(given.pop(n))
            for n in (wrapped.for_qubits if wrapped else _QUBIT_KEYWORDS)
            if n in given
        ]
        values = {name: self._value(node) for name, node in given.items()}
        values = wrapped.in_si(values) if wrapped else dict(_in_si(tool, *entry) for entry in values.items())
        units = tool.input_units()
        settings = [
            f"{n}={_typed(value, units.get(n, ''))}" for n, value in values.items() if value is not None
        ]
        on = f" on {', '.join(qubits)}" if qubits else ""
        return f"Run {tool.name}{on}{' with ' * bool(settings)}{', '.join(settings)}."

    def _tool(self, name: str) -> type[Tool] | None:
        """A class may say more than the tool's name, as `SimpleRamsey` does. `plot_rabi` is no Rabi."""
        words = _words(name)
        within = [own for own in self._tools if own == words or (own and own < words and name[0].isupper())]
        within.sort(key=len, reverse=True)
        best = {self._tools[own] for own in within if len(own) == len(within[0])}
        return best.pop() if len(best) == 1 else None

    def _qubit(self, node: ast.expr) -> str:
        if isinstance(node, ast.List | ast.Tuple):
            return ", ".join(map(self._qubit, node.elts))
        if isinstance(node, ast.Name) and node.id not in self._constants:
            return node.id if re.fullmatch(r"[qQ]\d+", node.id) else "`dut`"
        value = self._value(node)
        return f"Q{value}" if isinstance(value, int) else str(value)

    def _value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(bool() | int() | float() | str() | None as value) if len(repr(value)) < _SHOWN:
                return value
            case ast.Name(name) if name in self._constants:
                return self._constants[name]
            case ast.UnaryOp(ast.USub(), operand):
                return -self._number(operand)
            case ast.BinOp(left, how, right) if type(how) in _ARITHMETIC and (by := self._number(right)):
                return _ARITHMETIC[type(how)](self._number(left), by)
        raise InputError(f"`{ast.unparse(node)[:40]}` has no value until the code is run.")

    def _number(self, node: ast.expr) -> float:
        if not isinstance(value := self._value(node), int | float):
            raise InputError(f"{value!r} is not a number.")
        return float(value)


def _name(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _words(name: str) -> frozenset[str]:
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", name)
    words = frozenset(re.findall(r"[a-z0-9]+", spaced.lower()))
    return words - _EMPTY_WORDS or words


def _in_si(tool: type[Tool], name: str, value: Any) -> tuple[str, Any]:
    """For a tool whose code the notes did not call, so that only a keyword such as `stop_us` gives a unit."""
    named = read_unit(name, "")
    if isinstance(value, int | float) and named.scale.unit:
        return split_suffix(name)[0], show(named.scale.to_si(value), named.scale.unit, 12)
    unit = field.unit if (field := tool.inputs().get(name)) else ""
    if isinstance(value, int | float) and value and not _PLAINLY_SI.get(unit, bool)(abs(value)):
        raise InputError(f"The unit of {name}={value} is not plain.")
    return name, value


def _typed(value: Any, unit: str) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return value if re.match(r"[-+.\d]", value) else f'"{value}"'
    return show(value, unit, 12) if has_dimension(unit) else f"{value:.12g}"
