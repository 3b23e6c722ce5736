import re
from pathlib import Path


def test_a_new_lab_runs_and_is_not_overwritten(command):
    assert command("init")[0] == 0
    status, run = command("run", "procedures/check_resonator.md", "--lab", "lab.toml")
    assert status == 0 and abs(run["parameters"]["Q1"]["resonance"] - 7.012e9) < 1e6
    assert "exists" in command("init")[1]["error"]


def test_the_laser_example_retries_and_branches(command, root):
    example = root / "examples/own_lab"
    status, run = command("run", example / "procedure.md", "--lab", example / "lab.toml")
    assert status == 0
    assert [(step["experiment"], step["success"]) for step in run["steps"]] == [
        ("raster_scan", False), ("raster_scan", True), ("hill_climb", True), ("power_stability", True),
    ]  # fmt: skip
    assert run["steps"][1]["arguments"]["width"] == 40e-6


def test_the_guide_adds_an_experiment_in_under_30_lines(command, root):
    guide = (root / "docs/own-lab.md").read_text()
    code, procedure = (re.search(rf"```{kind}\n(.*?)```", guide, re.S)[1] for kind in ("python", "markdown"))
    assert len((code + procedure).splitlines()) < 30
    command("init")
    with Path("experiments.py").open("a") as file:
        file.write(f"\n{code}\nprint('a driver says hello')\n")
    Path("procedures/pump.md").write_text(procedure)
    status, run = command("run", "procedures/pump.md", "--lab", "lab.toml")
    assert status == 0 and len(run["steps"]) == 2
