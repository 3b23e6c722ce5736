"""The `tunegraph` command. Each command imports what it needs when it runs, so that short ones stay quick."""

import atexit
import gc
import os


def main() -> None:
    # The matrices are small: more threads only take longer to start, and fight each other.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    # Imports make a million objects that live to the end. Scanning them for garbage again and again, and
    # once more on the way out, would be a quarter of a short run's time.
    gc.set_threshold(50_000, 20, 20)
    atexit.register(gc.freeze)
    try:
        from .app import run
        from .output import shield_stdout, wants_json

        if wants_json():
            shield_stdout()
        run()
    except KeyboardInterrupt:  # before a command has begun; later ones are its own to handle
        raise SystemExit(130) from None
