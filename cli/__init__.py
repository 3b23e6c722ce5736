"""The `tunegraph` command. Each command imports what it needs when it runs, so that short ones stay quick."""

import os


def main() -> None:
    # The matrices are small: more threads only take longer to start, and fight each other.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    from .app import run
    from .output import shield_stdout, wants_json

    if wants_json():
        shield_stdout()
    run()
