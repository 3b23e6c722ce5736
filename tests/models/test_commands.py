import json
import sys

import pytest
from PIL import Image

from tunegraph.cli.app import run
from tunegraph.knowledge_base.examples import as_png
from tunegraph.tools.errors import InputError


@pytest.fixture
def ask(script, tmp_path, monkeypatch, capsys):
    """Runs a command with --json in this process, and gives its exit status and output."""

    def ask(*words):
        monkeypatch.setattr(
            sys, "argv", ["tunegraph", *map(str, words), "--home", f"{tmp_path}/home", "--json"]
        )
        with pytest.raises(SystemExit) as ended:
            run()
        return ended.value.code, json.loads(capsys.readouterr().out)

    return ask


def test_added_examples_reach_the_inspector(script, make_lab, ask, tmp_path):
    make_lab(start="drifted").run("T1 on Q1")
    Image.new("RGB", (3000, 2000), "red").save(photo := tmp_path / "screen.jpg")
    assert (
        ask("kb", "add-example", "--run", 1, "--step", 1, "--good", "--caption", "Our usual decay.")[0] == 0
    )
    status, added = ask("kb", "add-example", "T1", photo, "--bad", "--caption", "The pulse tube shakes it.")
    assert status == 0 and Image.open(added["file"]).size == (1024, 683)

    make_lab("inspector").run("T1 on Q1")
    assert "Good example: Our usual decay.\nBad example: The pulse tube shakes it." in script.requests[0].text
    for words, said in (
        (["t9", photo], "no experiment t9"),
        (["t1", tmp_path / "none.png"], "No such file"),
        (["t1", __file__], "not an image"),
        (["--run", 1, "--step", 7], "7"),
        (["t1"], "Give an experiment and an image"),
    ):
        status, output = ask("kb", "add-example", *words, "--bad", "--caption", "Bad.")
        assert status == 2 and said in output["error"]


def test_an_image_is_read_as_it_looks(tmp_path):
    Image.new("RGBA", (8, 8), (0, 0, 0, 0)).save(clear := tmp_path / "clear.png")
    (flat := tmp_path / "flat.png").write_bytes(as_png(clear))
    assert min(Image.open(flat).convert("RGB").getpixel((0, 0))) > 250
    flat.write_bytes(flat.read_bytes()[:-40])
    with pytest.raises(InputError, match="Cannot read"):
        as_png(flat)


def test_a_recording_holds_no_secret_and_replays_and_is_priced_with_no_server(script, ask, tmp_path):
    (cases := tmp_path / "cases.jsonl").write_text('{"text": "T1", "experiment": "t1"}')
    suite, cassette = ("eval", "translation", "--cases", cases), tmp_path / "mine.yaml"
    script.answers["translation"] = [(429, {}), f"Your key is {script.key}", script.call("t1")]
    _, live = ask(*suite, "--model", "scripted", "--record", cassette)
    assert not any(secret in cassette.read_text() for secret in (script.key, "crumbs", script.url))

    _, replayed = ask(*suite, "--replay", cassette)
    assert live["accuracy"] == replayed["accuracy"] == 1 and live["usage"] == replayed["usage"]
    assert replayed["changed_prompts"] == 0 and len(script.requests) == 3
    _, cost = ask("eval", "cost", cassette, "--model", "gpt-4o-2024-08-06")
    assert (cost["model_calls"], cost["cost_usd"]) == (2, pytest.approx(200 * 2.5e-6 + 20 * 10e-6))
    assert ask("eval", "cost", cassette)[1]["cost_usd"] is None

    cases.write_text('{"text": "Rabi", "experiment": "rabi"}')
    assert "no answer to 'Instruction: Rabi'" in ask(*suite, "--replay", cassette)[1]["error"]
    assert "not a cassette" in ask("eval", "cost", cases)[1]["error"]


def test_the_comparison_keeps_false_passes_apart_and_shows_each_way_only_its_own_part(script, ask):
    _, scores = ask("eval", "inspection", "--model", "scripted", "--limit", 2)
    wrong = {
        way: (len(s["false_passes"]), len(s["false_failures"])) for way, s in scores["comparison"].items()
    }
    assert wrong == {
        "checks_alone": (0, 0),
        "plot_alone": (1, 0),
        "plot_with_examples": (1, 0),
        "all_together": (0, 0),
    }
    shown = [(len(request.images), "Fit: " in request.text) for request in script.requests[::2]]
    assert shown == [(1, False), (3, False), (3, True)] and scores["accuracy"] == 1


def test_a_model_that_does_not_finish_fails_the_trace_and_not_the_eval(script, ask):
    script.answers["inspection"] = [script.completion({"content": "{"}, "length")]
    _, scores = ask("eval", "inspection", "--model", "scripted", "--limit", 1)
    assert scores["accuracy"] == 0 and "cut off" in scores["false_failures"][0]["reason"]
