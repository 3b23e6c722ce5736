"""What the experiments on several qubits share: circuits, the CZ gate's pulses, counts and estimates."""
