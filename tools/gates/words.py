"""Reads a circuit out of an instruction: "a Hadamard on Q1, a CNOT from Q1 to Q2", or OpenQASM."""

import re
from functools import cache
from typing import Any

from ..errors import InputError
from ..quantities import parse_quantity
from ..spans import Span
from .circuits import TWO_QUBIT_GATES
from .qasm import find_qasm

_DAGGER = r"(?:dg|†|[ -]dagger)"
_CONTROLLED = r"(?:c-?|controlled[ -])"
_SPELLINGS = {  # the first that matches counts, so longer spellings come before their beginnings
    "cnot": rf"{_CONTROLLED}(?:not|x)s?",
    "cz": rf"{_CONTROLLED}(?:z|phase)s?",
    "swap": "swaps?",
    "x90": r"x[ _]?90|x/2|sx|√x|sqrt ?\(x\)|sqrt[ -]?x|square[ -]root of (?:x|not)|(?:pi|π)/2[ -]pulses?",
    "y90": r"y[ _]?90|y/2|√y|sqrt ?\(y\)|sqrt[ -]?y|square[ -]root of y",
    "sdg": f"s{_DAGGER}",
    "tdg": f"t{_DAGGER}",
    "h": "hadamards?|h",
    "x": r"(?:pauli[ -])?x(?:[ _]?180)?|not(?= gate)|(?-i:NOT)|bit[ -]flip|(?:pi|π)[ -]pulses?",
    "y": r"(?:pauli[ -])?y(?:[ _]?180)?",
    "z": r"(?:pauli[ -])?z|phase[ -]flip",
    "s": r"(?<![\d'’])(?<!\d )s",
    "t": "(?<!['’])t",
    "id": "identity|idle|id|(?-i:I)(?= gate)",
}
_ANGLE = r"[-+−]?(?:(?:[\d.]+ ?\*? ?)?(?:pi|π)(?: ?/ ?\d+)?|[\d.]+[ -]?(?:°|deg(?:rees?)?|rad(?:ians?)?))"
_ABOUT = r"(?:about|around|along) (?:the )?(?P<axis>[xyz])(?:[ -]axis)?"
_ROTATIONS = (
    r"r_?(?P<axis>[xyz]) ?\((?P<angle>[^()]{1,40})\)",
    rf"(?:r_?(?=[xyz] ))?(?P<axis>[xyz])(?:[ -]rotation| gate)? (?:by|of) (?P<angle>{_ANGLE})",
    rf"(?P<angle>{_ANGLE})[ -](?:rotation|pulse|turn) {_ABOUT}",
    rf"(?P<angle>{_ANGLE}) (?P<axis>[xyz])[ -](?:rotation|pulse)",
    rf"rotation (?:by|of) (?P<angle>{_ANGLE}) {_ABOUT}",
    rf"rotation {_ABOUT} (?:by|of) (?P<angle>{_ANGLE})",
)
_QUBIT = r"(?:qubits? )?(?![xy]_?(?:90|180)\b)(?:[a-z]+_?\d+|(?-i:[qQ][A-Z])|(?<=qubit )\d+)\b"
_QUBITS = rf"{_QUBIT}(?:(?:,? and |, ?| ?- ?| ){_QUBIT}(?! ?(?:(?:on)?to |->|→) ?{_QUBIT}))*"
_CONTROL, _TARGETS = rf"(?P<control>{_QUBIT})", rf"(?P<targets>{_QUBITS})"
_ROLE = r"(?: qubit| on)?[ =:]+"
_DIRECTED = (
    rf"(?:,? and |, ?| )?(?:from )?{_CONTROL} ?(?:to|onto|->|→) ?{_TARGETS}",
    rf" (?:on|onto|to|targeting) {_TARGETS},? (?:controlled (?:by|on|from)|conditioned on|from) {_CONTROL}",
    rf" (?:controlled (?:by|on)|conditioned on) {_CONTROL},? (?:on|onto|targeting|acting on) {_TARGETS}",
    rf",? (?:with |from )?control{_ROLE}{_CONTROL}(?:,? and|,| to)? target{_ROLE}{_TARGETS}",
    rf",? (?:with |on )?(?:target{_ROLE})?{_TARGETS}(?:,? and|,| with)? control{_ROLE}{_CONTROL}",
    rf" with {_CONTROL} as (?:the )?control,? and {_TARGETS} as (?:the )?target",
    rf" (?:with|on) {_TARGETS}(?: as (?:the )?target,? and| with) {_CONTROL} as (?:the )?control",
)
_LISTED = (
    rf" ?\({_TARGETS}\)",
    rf" (?:(?:applied |acting )?(?:on|to|between|of|for) )?(?:both |each of )?{_TARGETS}",
)
_LINK = r"(?:[\s,;]|\b(?:and|then|followed by|next|finally|after that|apply|applying|an?|the|another)\b)*"
_LEAD = r"(?:\b(?:circuit|prepared by|made by|applying|apply|first|an?|the)\b[\s:]*)*$"
_NAMED_STATE = r"\b(?:bell|ghz)\b"
_CALIBRATING = r"\b(?:(?:re-?)?(?:calibrat|tun)\w+(?: up)?|benchmark\w*|discover|find)\s*$"
_NO_GATE = r"(?!(?:[, ]+(?:and |or )?[xyz])*[ -](?:bas[ie]s|ax[ie]s|test|quadrature|component))"
_AXES = r"(?:(?<=along )|(?<=in )|(?<=measure ))x, y,? (?:and |or )?z\b"
_WORD_START = re.compile(r"(?<![\w`-])\S")
_MENTION = r"(?:{})(?:[ -](?:gate|pulse)s?)?(?![\w`])" + _NO_GATE
_KET = r"\|(?P<letters>[01+−-]+|[+−-]?i)[>⟩]|\b(?P<word>plus|minus|excited|ground)(?=[ -]state)"
_FROM_ZERO = {
    **dict.fromkeys(("0", "ground"), ()),
    **dict.fromkeys(("1", "excited"), ("x",)),
    **dict.fromkeys(("+", "plus"), ("h",)),
    **dict.fromkeys(("-", "minus"), ("h", "z")),
    **dict.fromkeys(("i", "+i"), ("h", "s")),
    "-i": ("h", "sdg"),
}

Gates = list[dict[str, Any]]


def read_circuit(text: str) -> Span | None:
    """The gates that follow one another in the text. Any that stand apart from them are refused."""
    if program := find_qasm(text):
        return program
    text = re.sub(_AXES, lambda found: "·" * len(found[0]), text, flags=re.IGNORECASE)
    circuit: Gates = []
    start = end = 0
    while found := _next_gate(text, end):
        gate, mention = found
        if not circuit:
            start = len(re.sub(_LEAD, "", text[: mention.start()], flags=re.IGNORECASE))
        elif not re.fullmatch(_LINK, gap := text[end : mention.start()], re.IGNORECASE):
            raise InputError(f"Cannot place '{gap.strip():.60}' between the gates of the circuit.")
        elif circuit[-1] == gate | {"qubits": []} and text[:end].lower().endswith("gate") and gap == " ":
            circuit.pop()  # "the bit-flip gate X" is one gate
        operands, end = _operands(text, mention.end(), gate["name"])
        circuit += [gate | {"qubits": qubits} for qubits in operands]
    qubits = tuple(dict.fromkeys(qubit for gate in circuit for qubit in gate["qubits"]))
    if not circuit or (not qubits and _search(_NAMED_STATE, text, 0)):  # "a Bell state, to test the CZ"
        return None
    if calibrating := _search(_CALIBRATING, text[:start], 0):
        raise InputError(f"Tomography plays a gate, and cannot '{calibrating[0].strip()}' one.")
    return Span(*_with_quotes(text, start, end), circuit, qubits)


def read_preparation(text: str) -> Span | None:
    """A circuit, or a product state such as |+> or |01> as the gates that make it."""
    circuit, ket = read_circuit(text), _search(_KET, text, 0)
    if ket is None:
        return circuit
    if circuit or _search(_KET, text, ket.end()):
        raise InputError("Give one product state or one circuit. A circuit starts from the ground state.")
    name = (ket["letters"] or ket["word"]).lower().replace("−", "-")
    each = [(name, [])] if name in _FROM_ZERO else [(letter, [place]) for place, letter in enumerate(name)]
    gates = [{"name": gate, "qubits": qubits} for state, qubits in each for gate in _FROM_ZERO[state]]
    return Span(*ket.span(), gates)


def _with_quotes(text: str, start: int, end: int) -> tuple[int, int]:
    is_quoted = text[start - 1 : start] + text[end : end + 1] in ('""', "''", "“”")
    return start - is_quoted, end + is_quoted


def read_gate(text: str) -> Span | None:
    """A circuit that one name describes. Its qubits become the call's, so that a CNOT keeps its direction."""
    span = read_circuit(text)
    if span is None or len(span.value) != 1 or "angle" in (gate := span.value[0]):
        return None
    has_others = gate["qubits"] and _search(rf"\b{_QUBIT}", f"{text[: span.start]} {text[span.end :]}", 0)
    return None if has_others else Span(span.start, span.end, gate["name"], span.qubits)


def _search(pattern: str, text: str, start: int) -> re.Match[str] | None:
    return re.compile(pattern, re.IGNORECASE).search(text, start)


def _match(patterns: tuple[str, ...], text: str, start: int) -> re.Match[str] | None:
    matches = (re.compile(pattern, re.IGNORECASE).match(text, start) for pattern in patterns)
    return next(filter(None, matches), None)


@cache
def _mentions() -> list[tuple[str, re.Pattern[str]]]:
    """Each gate's name and pattern. A rotation has no name until its axis is read."""
    spellings = [*(("", rotation) for rotation in _ROTATIONS), *_SPELLINGS.items()]
    return [(name, re.compile(_MENTION.format(spelling), re.IGNORECASE)) for name, spelling in spellings]


def _next_gate(text: str, start: int) -> tuple[dict[str, Any], re.Match[str]] | None:
    """The first mention from `start` on, found by trying each place where a word or number begins."""
    mentions = (
        (name, pattern.match(text, place.start()))
        for place in _WORD_START.finditer(text, start)
        for name, pattern in _mentions()
    )
    name, found = next(((name, found) for name, found in mentions if found), ("", None))
    if found is None:
        return None
    if name:
        return {"name": name}, found
    return {"name": f"r{found['axis'].lower()}", "angle": _radians(found["angle"])}, found


def _radians(angle: str) -> float:
    """A bare number, as in rx(1.57), is in radians by every circuit language's custom."""
    angle = re.sub(r"(?<=\d)-", " ", angle.strip())
    return parse_quantity(f"{angle} rad" if re.fullmatch(r"[-+]?[\d.]+", angle) else angle, "rad")


def _operands(text: str, start: int, name: str) -> tuple[list[list[str]], int]:
    """The qubits of each gate that a mention stands for, and where they end in the text."""
    operands = []
    while name in TWO_QUBIT_GATES and (found := _match(_DIRECTED, text, start)):
        (control,) = _names(found["control"])
        operands += [[control, target] for target in _names(found["targets"]) if target != control]
        start = found.end()
    if operands or not (found := _match(_LISTED, text, start)):
        return operands or [[]], start
    names, size = _names(found["targets"]), 2 if name in TWO_QUBIT_GATES else 1
    return [names[index : index + size] for index in range(0, len(names), size)], found.end()


def _names(qubits: str) -> list[str]:
    names = [found.split()[-1] for found in re.findall(_QUBIT, qubits, re.IGNORECASE)]
    return [re.sub(r"(?i)^(?:q|qubit)?_?(\d+)$", r"Q\1", name) for name in names]
