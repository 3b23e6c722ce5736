import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download
from tenacity import Retrying, retry_if_exception_type, stop_after_delay, wait_fixed

from tunegraph.knowledge_base import KnowledgeBase
from tunegraph.knowledge_base.catalogue import name_of
from tunegraph.knowledge_base.embedding import MODEL, TOKENIZER, WEIGHTS
from tunegraph.tools.errors import InputError


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TUNEGRAPH_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def lab(folder, title):
    folder.mkdir(exist_ok=True)
    (folder / "procedure.md").write_text(f"# {title}\n- Measure T1.\n")
    return folder


def names(knowledge_base, text="line up the laser beam"):
    return [name_of(match.entry) for match in knowledge_base.rank(text)]


def test_edits_and_deletions_are_picked_up(tmp_path):
    knowledge_base = KnowledgeBase({}, [lab(tmp_path / "lab", "Align the laser")])
    assert names(knowledge_base)[0] == "Align the laser"
    lab(tmp_path / "lab", "Align the pump laser")
    assert names(knowledge_base)[0] == "Align the pump laser"
    (tmp_path / "lab/procedure.md").unlink()
    assert not any("laser" in name for name in names(knowledge_base))


def test_a_broken_file_spoils_no_other(tmp_path):
    folder = lab(tmp_path / "lab", "Align the laser")
    (folder / "broken.md").write_bytes(b"\xff\xfe")
    knowledge_base = KnowledgeBase({}, [folder])
    assert names(knowledge_base)[0] == "Align the laser"
    assert list(knowledge_base.broken) == [folder / "broken.md"]


def test_processes_share_an_index_and_mend_a_half_written_one(tmp_path, cache):
    script = (
        "import sys; from tunegraph.knowledge_base import KnowledgeBase;"
        "print(KnowledgeBase({}, [sys.argv[1]]).rank('laser')[0].entry.title)"
    )
    command = [sys.executable, "-c", script, lab(tmp_path / "lab", "Align the laser")]
    subprocess.run(command, check=True, capture_output=True)
    (whole,) = cache.glob("index/*/whole")
    whole.unlink()
    (whole.parent / "chroma.sqlite3").write_bytes(b"cut off")
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert [process.communicate()[0].strip() for process in processes] == ["Align the laser"] * 2


def test_the_model_can_come_from_a_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TUNEGRAPH_EMBEDDINGS", str(tmp_path))
    with pytest.raises(InputError, match="lacks"):
        names(KnowledgeBase({}))
    for name in (WEIGHTS, TOKENIZER):
        shutil.copy(hf_hub_download(MODEL, name), tmp_path)
    assert names(KnowledgeBase({}), "fully calibrate a qubit")[0] == "Fully calibrate `dut`"


def test_two_labs_on_one_server_see_only_their_own(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    url = f"http://127.0.0.1:{port}"
    chroma = Path(sys.executable).with_name("chroma")
    command = [chroma, "run", "--path", tmp_path / "server", "--host", "127.0.0.1", "--port", port]
    first = KnowledgeBase({}, [lab(tmp_path / "first", "Align the laser")], server=url)
    second = KnowledgeBase({}, [lab(tmp_path / "second", "Lock the laser")], server=url)
    patiently = Retrying(
        stop=stop_after_delay(30), wait=wait_fixed(0.2), retry=retry_if_exception_type(InputError)
    )
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            assert [name for name in patiently(names, first) if "laser" in name] == ["Align the laser"]
            assert [name for name in names(second) if "laser" in name] == ["Lock the laser"]
        finally:
            server.kill()
    with pytest.raises(InputError, match="Chroma server"):
        names(first)
