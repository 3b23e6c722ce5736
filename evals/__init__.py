"""Offline eval suites and benchmarks. They grade by the simulator's true values."""
