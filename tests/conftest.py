import os
from pathlib import Path

import pytest

# The matrices are small, so more threads only contend with the other test processes.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def shared():
    """Other labs' traces and procedures, which are not ours to ship."""
    folder = Path(os.environ.get("TUNEGRAPH_SHARED", Path(__file__).parents[2] / "shared"))
    if not (folder / "traces").is_dir():
        pytest.skip("no reference data: set TUNEGRAPH_SHARED to a folder with traces/ and procedures/")
    return folder
