import sqlite3
import tempfile
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tunegraph.store import Change, Step, Store, StoreError, Verdict


def begin(store, device="fridge"):
    return store.runs.add(device, "a title", "a holder", "{}", {})


def add_step(store, run, number, updates):
    store.steps.add(run, [(Step(number, "experiment", "1", "words", "probe", "Q1", 1, {}), {}, b"\x00raw")])
    store.steps.judge(run, number, Verdict(True, "ok", "", updates=updates), '{"panels": []}', settled=True)


values = st.dictionaries(st.sampled_from("abc"), st.floats(-1e10, 1e10), max_size=3)
parameters = st.dictionaries(st.sampled_from(["Q1", "Q2", "Q1-Q2"]), values.filter(bool))


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(parameters, st.lists(parameters, max_size=4))
def test_rollback_brings_back_exactly_what_was_there(initial, updates):
    with tempfile.TemporaryDirectory() as home, closing(Store(home)) as store:
        rows = [
            Change(target, name, None, x) for target, named in initial.items() for name, x in named.items()
        ]
        store.parameters.add_device("fridge", rows)
        run = begin(store)
        for number, update in enumerate(updates, 1):
            add_step(store, run, number, update)
        store.rollback(run)
        assert store.parameters.current("fridge") == initial


def test_a_step_stored_twice_applies_its_update_once_and_history_leads_to_its_data(tmp_path):
    store = Store(tmp_path)
    run = begin(store)
    add_step(store, run, 1, {"Q1": {"beta": 0.5}})
    add_step(store, run, 1, {"Q1": {"beta": 0.9}})
    (change,) = store.parameters.history("fridge", "q1", "beta")
    assert change.new == 0.5
    assert store.steps.data(change.run, change.step) == ({}, b"\x00raw")
    assert store.steps.plot(change.run, change.step) == {"panels": []}
    assert store.parameters.current("another fridge") == {}


def test_a_run_whose_holder_is_gone_is_interrupted(tmp_path):
    store = Store(tmp_path)
    with store.holding("fridge"):
        run = begin(store)
        assert Store(tmp_path).heading(run).status == "running"
    assert store.heading(run).status == "interrupted"
    with store.holding("fridge"):
        begin(store)
        assert [heading.status for heading in store.headings()] == ["running", "interrupted"]


def test_a_newer_store_is_refused_untouched(tmp_path):
    Store(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / "store.sqlite")) as connection, connection:
        connection.execute("UPDATE format SET version = 99")
    before = (tmp_path / "store.sqlite").read_bytes()
    with pytest.raises(StoreError, match="format 99"):
        Store(tmp_path)
    assert (tmp_path / "store.sqlite").read_bytes() == before


def test_a_damaged_store_is_refused_untouched(tmp_path):
    (tmp_path / "store.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(StoreError, match="damaged"):
        Store(tmp_path)
    assert (tmp_path / "store.sqlite").read_bytes() == b"not a database" * 100


def test_a_pause_does_not_take_back_a_stop(tmp_path):
    with closing(Store(tmp_path)) as store, store.holding("fridge"):
        store.stop(run := begin(store))
        store.pause(run)
        assert store.runs.request(run) == "stop"


def test_a_home_without_write_access_can_be_read(tmp_path, monkeypatch):
    home = tmp_path / "50% of #1?"
    with closing(Store(home)) as store:
        run = begin(store)
    monkeypatch.setattr("os.access", lambda *_: False)  # permissions would not hold back root
    with closing(Store(home)) as store:
        assert store.run(run).title == "a title"
        assert not list(home.glob("*-wal"))
        with pytest.raises(StoreError, match="readonly"):
            begin(store)
