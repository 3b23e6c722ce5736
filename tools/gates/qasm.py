"""Reads the gates of an OpenQASM 2 or 3 program. Its qubits are the call's, in the order declared."""

import contextlib
import io
import math
import operator
import re
from itertools import accumulate
from typing import Any

from ..errors import InputError
from ..spans import Span
from .circuits import MAX_GATES

MAX_NESTING = 10
_START = re.compile(
    r"\b(?:OPENQASM\s+\d[\d.]*\s*;|qreg\s+\w+\s*\[|qubit\s*\[|qubit\s+\w+\s*;)", re.IGNORECASE
)
_OPENING, _CLOSING = re.compile(r"(?:\b(?:Open)?QASM\b[\w :]{0,12})?[\s`'\"]*(?:qasm\s*)?$"), "`'\" \n"
_SAME = ("id", "x", "y", "z", "h", "s", "sdg", "t", "tdg", "rx", "ry", "rz", "cz", "swap")
_NAMES = {name: name for name in _SAME} | {"cx": "cnot", "cnot": "cnot", "sx": "x90", "p": "rz", "u1": "rz"}
_CONSTANTS = {"pi": math.pi, "π": math.pi, "tau": math.tau, "τ": math.tau}
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def find_qasm(text: str) -> Span | None:
    """The program in an instruction. It runs from its header or first register to the last semicolon."""
    if not (found := _START.search(text)):
        return None
    end = text.rfind(";") + 1
    if re.search(r"\[\d+\]", text[end:]):
        raise InputError("This is not valid OpenQASM: its last statement lacks a semicolon.")
    circuit = read_qasm(text[found.start() : end])
    opening = _OPENING.search(text[: found.start()])
    return Span(
        opening.start() if opening else found.start(), len(text) - len(text[end:].lstrip(_CLOSING)), circuit
    )


def read_qasm(program: str) -> list[dict[str, Any]]:
    from openqasm3 import ast

    registers: dict[str, range] = {}
    circuit: list[dict[str, Any]] = []
    measured = False
    for statement in _statements(program):
        match statement:
            case ast.QubitDeclaration(qubit=name, size=size):
                first = sum(map(len, registers.values()))
                registers[name.name] = range(first, first + (_whole(size) if size else 1))
            case ast.QuantumGate(modifiers=[]) if not measured:
                circuit += _gates(statement, registers)
            case ast.QuantumMeasurementStatement():
                measured = True  # tomography brings its own readout, so only gates after one matter
            case ast.Include() | ast.ClassicalDeclaration(init_expression=None) | ast.QuantumBarrier():
                pass
            case _:
                from openqasm3 import dumps

                raise InputError(
                    f"Cannot play '{dumps(statement).strip():.60}'. Give plain gates, before any readout."
                )
    return circuit


def _statements(program: str) -> list[Any]:
    from openqasm3.parser import QASM3ParsingError, parse

    if max(accumulate((mark in "([{") - (mark in ")]}") for mark in program), default=0) > MAX_NESTING:
        raise InputError(f"An OpenQASM program may nest brackets {MAX_NESTING} deep at most.")
    with contextlib.redirect_stderr(io.StringIO()) as complaints:  # the parser prints what it cannot read
        try:
            return parse(program, ignore_version=True).statements
        except (QASM3ParsingError, RecursionError) as error:
            cause = complaints.getvalue().strip() or str(error) or "a statement is malformed or incomplete"
    raise InputError(f"This is not valid OpenQASM: {cause:.200}")


def _gates(statement: Any, registers: dict[str, range]) -> list[dict[str, Any]]:
    written, angles = statement.name.name, [_number(angle) for angle in statement.arguments]
    operands = [_positions(operand, registers) for operand in statement.qubits]
    if written.lower() in ("u", "u3") and len(angles) == 3:
        gates = [{"name": name, "angle": angles[index]} for name, index in (("rz", 2), ("ry", 0), ("rz", 1))]
    elif written.lower() in _NAMES and len(angles) <= 1:
        gates = [{"name": _NAMES[written.lower()]} | ({"angle": angles[0]} if angles else {})]
    else:
        raise InputError(f"Cannot play the gate {written}. Use {', '.join(_NAMES)} or u3.")
    # A whole register stands for each of its qubits in turn.
    rounds = range(max(map(len, operands)))
    return [
        gate | {"qubits": [each[index % len(each)] for each in operands]}
        for index in rounds
        for gate in gates
    ]


def _positions(operand: Any, registers: dict[str, range]) -> range:
    indices = getattr(operand, "indices", None)
    name = operand.name.name if indices else operand.name
    if name not in registers:
        raise InputError(f"The OpenQASM program does not declare {name}.")
    match indices:
        case None:
            return registers[name]
        case [[index]] if (position := _whole(index)) < len(registers[name]):
            return registers[name][position : position + 1]
    raise InputError(f"An index of {name} must be one number below {len(registers[name])}.")


def _whole(expression: Any) -> int:
    if (number := _number(expression)) not in range(MAX_GATES):
        raise InputError(f"{number:g} cannot be a register's size or index.")
    return int(number)


def _number(expression: Any) -> float:
    from openqasm3 import ast

    match expression:
        case ast.IntegerLiteral(value=value) | ast.FloatLiteral(value=value) if abs(value) < 1e9:
            return float(value)
        case ast.Identifier(name=name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.UnaryExpression(op=sign, expression=inner) if sign.name == "-":
            return -_number(inner)
        case ast.BinaryExpression(op=sign, lhs=left, rhs=right) if sign.name in _OPERATORS:
            with contextlib.suppress(ZeroDivisionError):
                return _OPERATORS[sign.name](_number(left), _number(right))
    raise InputError("An OpenQASM angle or index must be a finite number made of digits, pi, +, -, * and /.")
