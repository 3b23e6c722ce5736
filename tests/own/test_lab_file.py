import sys

import pytest

from tunegraph.tools.errors import InputError

BENCH = '[device]\nqubits = ["Q1"]\n[code]\nexperiments = ["tools.py"]\n'
READ = """
    from tunegraph.tools.wrapping import experiment
    from wiring import LEVEL

    @experiment(writes="level")
    def read_level(qubit):
        return {"level": LEVEL, "success": True}
"""


def test_two_labs_in_one_home_share_no_code_or_parameters(own_lab):
    first = own_lab(BENCH, "first", tools=READ, wiring="LEVEL = 1")
    second = own_lab(BENCH, "second", tools=READ, wiring="LEVEL = 22")
    assert "truth" not in first.run("Read the level of Q1").to_json()
    assert second.parameters == {}
    second.run("Read the level of Q1")
    assert (first.parameters, second.parameters) == ({"Q1": {"level": 1}}, {"Q1": {"level": 22}})
    assert not first.backend.simulated


@pytest.mark.parametrize(
    ("toml", "code", "message"),
    [
        ('[code]\nexperiments = "tools.py"', "", "device: say what"),
        ('[device]\nqibolab = "x"\nseed = 1', "", "`seed` and `qibolab`"),
        ("[device]\nqbits = []", "", "device.qbits"),
        ('[device]\nqubits = ["Q1"]\ncouplings = [["Q1", "Q3"]]', "", "device.*no qubit Q3"),
        ('[device]\nbackend = "tools.py:make"', "def make(): return 3", "device.backend: make gives"),
        (BENCH, "x = 1\nimport absent_driver", r"code.experiments.*tools.py, line 2: ModuleNotFoundError"),
        (BENCH, "\n\ndef broken(:", r"tools.py, line 3: SyntaxError"),
        (BENCH, "raise SystemExit(2)", r"tools.py, line 1: SystemExit"),
        (BENCH, "x = 1", "holds no experiment"),
        (BENCH.replace(".py", ".py:scan"), "def scna(): pass", "has no scan"),
        (BENCH.replace(".py", ".py:scan"), "def scan(stage: dict): pass", "argument `stage`"),
        (BENCH.replace("tools.py", "absent.py"), "", "no file"),
        (
            '[code]\nhooks = ["tools.py"]',
            "from tunegraph.graph import Hooks\nclass Door(Hooks):\n def before_aquisition(self, _): pass",
            "code.hooks: Door.before_aquisition would never",
        ),
    ],
)
def test_a_mistake_is_named(own_lab, toml, code, message):
    with pytest.raises(InputError, match=message):
        own_lab(toml, tools=code)


def test_hooks_and_limits_guard_plain_code_and_planning_constructs_nothing(own_lab):
    lab = own_lab(
        """
        [device]
        qubits = []
        [code]
        experiments = ["heater:Heat", "heater.py"]
        hooks = ["heater.py"]
        [limits.arguments.heat]
        current = ["0 mA", "20 mA"]
        """,
        heater="""
        from tunegraph.graph import Hooks
        log = []

        class Heat:
            def __init__(self):
                log.append("connected")

            def run(self, current_ma=50):
                log.append(current_ma)
                return True

        class Door(Hooks):
            def __init__(self):
                log.append("door")

            def before_acquisition(self, acquisition):
                return "closed" in log
        """,
    )
    log = sys.modules["heater"].log
    for words in ("Heat with current 1 A", "Run heat"):  # the code's own default is held to the limit too
        with pytest.raises(InputError, match="outside the limits"):
            lab.plan(words)
    plan = lab.plan("Heat with current 10 mA")
    assert log == []
    vetoed = lab.run(plan)
    assert vetoed.status == "paused" and log == ["door"]
    log.append("closed")
    assert lab.resume(vetoed).status == "complete" and log[2:] == ["connected", 10]


def test_a_lab_may_bring_its_own_backend(own_lab):
    code = "from tunegraph.simulator import Simulator\ndef make(): return Simulator(start='tuned')"
    lab = own_lab('[device]\nbackend = "platform.py:make"\nname = "fridge"', platform=code)
    assert lab.backend.name.startswith("fridge") and lab.run("Run Rabi on Q1").status == "complete"
    assert hasattr(__import__("platform"), "python_version")
