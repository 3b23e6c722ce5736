"""From words and OpenQASM to gates, and from gates to pulses."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tunegraph.tools.errors import InputError
from tunegraph.tools.experiments import BUILT_IN
from tunegraph.tools.gates.circuits import Gate, place, unitary
from tunegraph.tools.gates.compiler import compile_circuit
from tunegraph.tools.gates.words import read_gate, read_preparation
from tunegraph.tools.targets import Target

BELL = "h Q1; cnot Q1 Q2"


def sketch(text):
    return "; ".join(
        " ".join(
            [gate["name"], *map(str, gate["qubits"]), *([f"{gate['angle']:.3f}"] if "angle" in gate else [])]
        )
        for gate in read_preparation(text).value
    )


@pytest.mark.parametrize(
    ("text", "gates"),
    [
        ("a Hadamard on Q1, a CNOT from Q1 to Q2", BELL),
        ("H q1; CX q1, q2", BELL),
        ("apply a Hadamard gate to qubit 1, followed by a controlled-NOT on Q2 controlled by Q1", BELL),
        ("H(Q1), then CNOT(Q1,Q2)", BELL),
        ("H on Q1 and a CNOT with target Q2 and control Q1", BELL),
        ("H on Q1 and a CNOT on Q2 with Q1 as the control", BELL),
        ("H on Q1 and a CNOT on Q1 and Q2 with Q1 as the control", BELL),
        ("H on Q1, CNOT Q1->Q2", BELL),
        ("CNOTs from Q1 to Q2 and Q8", "cnot Q1 Q2; cnot Q1 Q8"),
        ("CNOTs from Q1 to Q2 and from Q8 to Q1", "cnot Q1 Q2; cnot Q8 Q1"),
        ("CNOTs from Q2 to Q1 and Q1 to Q8", "cnot Q2 Q1; cnot Q1 Q8"),
        ("Hadamards on Q1 and Q2, a CZ between Q1 and Q2", "h Q1; h Q2; cz Q1 Q2"),
        ("X on Q1, X90 on Q2, S dagger on Q1", "x Q1; x90 Q2; sdg Q1"),
        ("a 90 degree rotation about Y on Q1, then rz(-pi/4) on Q1", "ry Q1 1.571; rz Q1 -0.785"),
        ("the state |1+>", "x 0; h 1"),
        (
            'OPENQASM 2.0; include "qelib1.inc"; qreg q[2]; creg c[2]; h q[0]; cx q[0],q[1]; measure q -> c;',
            "h 0; cnot 0 1",
        ),
        (
            "OPENQASM 3;\r\nqubit a; // first\r\nqubit[2] b;\r\nx b;\r\nrx(-pi/2*2) a;",
            "x 1; x 2; rx 0 -3.142",
        ),
    ],
)
def test_circuits_are_read(text, gates):
    assert sketch(text) == gates


@pytest.mark.parametrize(
    "text", ["T1 on Q1, out to 2 s", "in the X, Y and Z bases", "a Bell state, to test the CZ"]
)
def test_other_words_are_no_circuit(text):
    assert read_preparation(text) is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("H on Q1, a Toffoli, then X on Q2", "Toffoli"),
        ("calibrate a CZ between Q1 and Q2 and do tomography", "calibrate"),
        ("X on Q1, starting from |1>", "ground state"),
        ("qreg q[3]; ccx q[0],q[1],q[2];", "ccx"),
        ("qreg q[1]; h q[1];", "index"),
        ("qreg q[1]; h r[0];", "declare"),
        ("qreg q[1]; rx(1/0) q[0];", "finite"),
        ("qreg q[1]; h q[0] h;", "not valid"),
        ("qreg q[2]; h q[0]; cx q[0],q[1]", "not valid"),
        ("qreg q[1]; creg c[1]; measure q -> c; x q[0];", "before any readout"),
        ("qubit[2] q; ctrl @ x q[0], q[1];", "plain gates"),
        ("qreg q[1]; gphase(1);", "plain gates"),
        (f"qreg q[1]; rx({'(' * 900}1{')' * 900}) q[0];", "deep"),
    ],
)
def test_what_cannot_be_played_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_preparation(text)


def test_a_named_cnot_keeps_its_direction():
    assert read_gate("a CNOT from Q2 to Q1").qubits == ("Q2", "Q1")
    assert read_gate("on Q1 and Q2, a CNOT from Q2 to Q1") is None


def test_a_circuit_argument_may_be_text_with_nothing_left_over():
    tool = BUILT_IN["state_tomography"]
    assert tool.validate({"circuit": "X on Q1"}).circuit == [Gate(name="x", qubits=["Q1"])]
    with pytest.raises(InputError, match="circuit"):
        tool.validate({"circuit": "X on Q1, slowly"})


def test_cnot_and_swap_have_their_truth_tables(device):
    def table(name, *qubits):
        placed = place([Gate(name=name, qubits=list(qubits))], ("Q1", "Q2"), device.chip)
        return np.abs(unitary(placed, ("Q1", "Q2"))).argmax(axis=0).tolist()

    assert table("cnot", "Q1", "Q2") == [0, 1, 3, 2]
    assert table("cnot", "Q2", "Q1") == [0, 3, 2, 1]
    assert table("swap") == [0, 2, 1, 3]


GATES = st.one_of(
    st.builds(Gate, name=st.sampled_from(["id", "x", "y", "z", "h", "s", "tdg", "x90", "y90"])),
    st.builds(Gate, name=st.sampled_from(["rx", "ry", "rz"]), angle=st.floats(-3 * math.pi, 3 * math.pi)),
)


@settings(derandomize=True, max_examples=12, deadline=None)
@given(circuit=st.lists(GATES, max_size=6))
def test_pulses_and_virtual_rotations_make_the_circuit(device, circuit):
    target = Target(("Q1",), device.chip, device.initial_parameters())
    claim = compile_circuit(place(circuit, target.names, device.chip), target).claim()
    assert device.gate_fidelity(claim.sequence, claim.qubits, claim.unitary, claim.frequencies) > 0.998


def test_a_gate_plays_alike_whichever_qubit_is_named_first(device, calibration):
    target = Target(("Q1", "Q2"), device.chip, calibration["parameters"])
    one, other = (
        compile_circuit([(Gate(name="cz"), names)], replace(target, names=names))
        for names in (("Q1", "Q2"), ("Q2", "Q1"))
    )
    assert one.sequence.tones == other.sequence.tones and one.frames == other.frames
