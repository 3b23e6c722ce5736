"""The same store and runs on a real PostgreSQL server, shared by two homes as if by two machines."""

import itertools
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import pytest

from tunegraph.graph import Hooks, Lab
from tunegraph.store import DeviceBusy, Store, StoreError

psycopg = pytest.importorskip("psycopg")

PASSWORD = "hunter2-secret"
PROCEDURE = "- Run a Ramsey on Q1\n- Run a Rabi on Q1\n- Run pingpong on Q1"


class Server:
    def __init__(self, programs, folder):
        self.programs, self.folder = programs, folder
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self.names = itertools.count()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        (folder / "password").write_text(PASSWORD)
        if self.user:
            shutil.chown(folder, self.user)
        self.call(
            "initdb", "-D", "data", "-U", "lab", "-A", "scram-sha-256", "--pwfile=password", "--no-sync"
        )
        self.control("start")

    def call(self, program, *words):
        command = [self.programs / program, *words]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def control(self, action):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -F"
        self.call("pg_ctl", action, "-D", "data", "-l", "log", "-m", "fast", "-o", options)

    def url(self, database):
        return f"postgresql://lab:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"lab{next(self.names)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@pytest.fixture(scope="module")
def server():
    initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if initdb is None:
        pytest.skip("PostgreSQL's server is not installed")
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(initdb).parent, Path(folder))
        yield server
        server.control("stop")


@pytest.fixture
def url(server):
    return server.new_database()


class Before(Hooks):
    def __init__(self, experiment, action):
        self.experiment, self.action = experiment, action

    def before_acquisition(self, acquisition):
        if acquisition.experiment == self.experiment:
            self.action()


def test_a_run_rides_out_a_restart_keeps_its_lock_and_ends_as_on_sqlite(server, url, tmp_path):
    def restart():
        server.control("restart")
        with pytest.raises(DeviceBusy, match="run 1"):
            Lab.simulated(home=tmp_path / "other", store={"url": url}).run("Measure T1 on Q2")

    lab = Lab.simulated(home=tmp_path / "one", store={"url": url}, hooks=[Before("rabi", restart)])
    before = lab.parameters
    run = lab.run(PROCEDURE)
    assert run.to_json() == Lab.simulated(home=tmp_path / "alone").run(PROCEDURE).to_json()
    assert run.status == "complete"
    assert lab.rollback(run) == before
    assert not list((tmp_path / "one").glob("*.sqlite"))
    assert not any(PASSWORD.encode() in file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())


def test_a_run_killed_on_one_machine_resumes_on_another(url, tmp_path):
    dies = f"""
import os, sys
from tunegraph.graph import Hooks, Lab
class Dies(Hooks):
    def after_acquisition(self, acquisition):
        if acquisition.experiment == "rabi":
            os.kill(os.getpid(), 9)
Lab.simulated(home="first", store={{"url": sys.argv[1]}}, hooks=[Dies()]).run({PROCEDURE!r})
"""
    assert subprocess.run([sys.executable, "-c", dies, url], cwd=tmp_path).returncode == -9
    lab = Lab.simulated(home=tmp_path / "second", store={"url": url}, hooks=[Before("rabi", pytest.fail)])
    assert [heading.status for heading in lab.store.headings()] == ["interrupted"]
    assert lab.resume("1").to_json() == Lab.simulated(home=tmp_path / "alone").run(PROCEDURE).to_json()


def test_a_holder_that_lost_its_device_cannot_write(url, tmp_path):
    first, second = Store(tmp_path, url), Store(tmp_path, url)
    with first.holding("fridge"):
        inside, taken = threading.Event(), threading.Event()

        def stall():  # keeps the first holder's heartbeat from winning the lock back
            inside.set()
            taken.wait(10)

        ((pid,),) = first.db.query("SELECT pg_backend_pid()")
        thread = threading.Thread(target=lambda: pytest.raises(DeviceBusy, first.db.transaction, stall))
        thread.start()
        inside.wait(10)
        second.db.query("SELECT pg_terminate_backend(?, 5000)", pid)
        with second.holding("fridge"):
            taken.set()
            thread.join()
            with pytest.raises(DeviceBusy):
                first.parameters.add_device("fridge", [])
    assert not second.parameters.knows("fridge")


@pytest.mark.parametrize(
    "address", ["lab:{}wrong@{}/postgres", "lab:a@{}@{}/postgres", "lab:{}/a@{}/x", "lab:{}%@{}"]
)
def test_no_error_shows_the_password(server, tmp_path, address):
    with pytest.raises(StoreError) as refusal:
        Store(tmp_path, "postgresql://" + address.format(PASSWORD, f"127.0.0.1:{server.port}"))
    assert PASSWORD not in str(refusal.value)
