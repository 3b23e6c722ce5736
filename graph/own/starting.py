"""Writes a small working lab."""

import secrets
from pathlib import Path
from string import Template

from ...tools.errors import InputError

STARTER = Path(__file__).parent / "starter"
FILES = {
    "lab.toml": "lab.toml",
    "experiments.py": "experiments.py.txt",
    "procedures/check_resonator.md": "procedures/check_resonator.md",
}
"""Each file of a new lab, and its template."""


def write_lab(folder: Path) -> list[Path]:
    """Nothing is written if any of its files is there already."""
    if taken := [name for name in FILES if (folder / name).exists() or (folder / name).is_symlink()]:
        raise InputError(f"{folder / taken[0]} exists already. Name another folder: tunegraph init FOLDER.")
    name = f"lab-{secrets.token_hex(3)}"
    try:
        for file, template in FILES.items():
            text = Template((STARTER / template).read_text(encoding="utf-8")).substitute(name=name)
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write a lab in {folder}: {error.strerror}.") from None
    return [folder / file for file in FILES]
