import json
import subprocess
import sys
import threading

import pytest

from tunegraph.tools.errors import InputError, RoleError

OPENING = "The translator's model, scripted at 127.0.0.1"


def error(status, message):
    return status, {"error": {"message": message}}


@pytest.mark.parametrize(
    ("reply", "said", "tries"),
    [
        (lambda s: error(401, f"Wrong key {s.key[:12]}***"), "did not accept the API key.*OPENAI_API_KEY", 1),
        (lambda s: error(404, "no such model"), "HTTP 404.*no such model", 1),
        (lambda s: error(429, "slow down"), "rate limit.*3 tries", 3),
        (lambda s: error(503, f"down for {s.key}"), "server error in 3 tries", 3),
        (lambda s: (502, "<html>\x1b[2J" + "bad " * 9999), "HTTP 502", 3),
        (lambda s: s.completion({"content": None, "refusal": "I will not."}), "refused.*I will not", 1),
        (lambda s: s.completion({"content": ""}, "content_filter"), "content filter", 1),
        (lambda s: s.completion({"content": '{"exp'}, "length"), "cut off", 1),
        (lambda s: (200, "<html>Sign in</html>"), "did not reply with a chat completion", 1),
        (lambda s: (200, {"choices": []}), "did not reply with a chat completion", 1),
        (lambda s: (200, {"choices": [{"message": None}]}), "did not reply with a chat completion", 1),
        (lambda s: (200, [1]), "did not reply with a chat completion", 1),
        (lambda s: error(200, s.key), "did not reply with a chat completion", 1),
    ],
)
def test_each_fault_has_a_clear_message_after_bounded_tries(script, make_lab, reply, said, tries):
    script.answers["translation"] = [reply(script)]
    with pytest.raises(RoleError, match=f"{OPENING}.*{said}") as raised:
        make_lab("translator").translate("T1 on Q1")
    message = str(raised.value)
    assert len(script.requests) == tries
    assert script.key[:12] not in message and message.isprintable() and len(message) < 500


def test_a_silent_endpoint_times_out(script, make_lab):
    over = threading.Event()
    script.answers["translation"] = lambda request: over.wait(5) and ""
    with pytest.raises(RoleError, match="timed out after 50 ms"):
        make_lab("translator", models={"timeout": "50 ms", "retries": 0}).translate("T1 on Q1")
    over.set()


def test_a_passing_fault_is_ridden_out(script, make_lab):
    script.answers["translation"] = [error(429, ""), error(500, ""), script.call("t1", "Q1")]
    assert make_lab("translator").translate("T1 on Q1").experiment == "t1"


def test_the_key_goes_to_its_own_endpoint_alone_and_a_local_one_needs_none(script, make_lab, monkeypatch):
    script.answers["translation"] = [script.call("t1", "Q1")]
    make_lab("translator").translate("T1 on Q1")
    make_lab(models={"translator": {"name": "other", "base_url": script.url}}).translate("T1 on Q1")
    monkeypatch.delenv("OPENAI_API_KEY")
    make_lab("translator", name="third").translate("T1 on Q1")
    assert [script.key in header for header in script.authorizations] == [True, False, False]
    with pytest.raises(InputError, match="needs a key. Set LAB_KEY"):
        make_lab(models={"translator": {"name": "x", "api_key_variable": "LAB_KEY"}}).translate("T1 on Q1")


def test_an_echoed_key_reaches_no_file(script, make_lab):
    script.answers["inspection"] = [script.inspection(reason=f"Your key is {script.key}.")]
    lab = make_lab("inspector")
    assert "Your key is [key]" in lab.run("T1 on Q1").steps[0].reason
    assert not any(script.key.encode() in path.read_bytes() for path in lab.home.rglob("*") if path.is_file())


@pytest.mark.parametrize(
    ("name", "prices", "usage", "cost"),
    [
        ("scripted", {}, (100, 10), None),
        ("scripted", {"scripted": {"input": 2, "output": 30}}, (100, 10), 5e-4),
        ("gpt-4o-2024-08-06", {}, (100, 10), 100 * 2.5e-6 + 10 * 10e-6),
        ("gpt-4o-2024-08-06", {}, None, None),
    ],
)
def test_an_unknown_cost_is_not_zero(script, make_lab, name, prices, usage, cost):
    script.answers["inspection"] = [
        script.completion({"content": json.dumps(script.inspection())}, usage=usage)
    ]
    used = make_lab("inspector", name=name, models={"prices": prices}).run("T1 on Q1").usage
    assert (used["model_calls"], used["cost_usd"]) == (1, cost and pytest.approx(cost))


def test_the_model_option_takes_every_role_and_the_file_chooses_for_each(make_lab):
    def kinds(lab):
        roles = lab.roles
        return [
            type(role).__name__[0]
            for role in (roles.planner, roles.translator, roles.inspector, roles.adviser)
        ]

    assert kinds(make_lab("default", models={"adviser": "embedded"})) == list("MMME")
    assert kinds(make_lab(models={"adviser": "embedded"}, model="scripted")) == list("MMMM")


def test_without_a_choice_no_model_is_called_or_even_imported(script, tmp_path):
    code = (
        "import sys; from tunegraph.graph import Lab;"
        "assert Lab.simulated(home=sys.argv[1]).run('T1 on Q1').usage['model_calls'] == 0;"
        "assert 'openai' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True)
    assert not script.requests
