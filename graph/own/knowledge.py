"""Checks a lab's procedures, and accepts drafts, by planning them."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...knowledge_base import drafts
from ...knowledge_base.catalogue import is_shipped
from ...knowledge_base.procedures import Procedure, parse_procedures
from ...tools.chip import Chip
from ...tools.errors import InputError
from ..plan import Plan
from ..translation.titles import is_for_qubits

if TYPE_CHECKING:
    from ..lab import Lab


def accept(lab: "Lab", name: str, bindings: Mapping[str, Any]) -> Path:
    """Make a draft one of the lab's procedures, if it plans and takes the place of none."""
    folder = folder_of(lab)
    draft = drafts.find_draft(folder, name)
    text = drafts.as_accepted(draft)
    if isinstance(problem := trial_plan(lab, text, bindings), str):
        raise InputError(f"{draft} does not plan: {problem}")
    known = {_plain(one): one for one in lab.knowledge_base.procedures if one.title}
    for procedure in parse_procedures(text):
        if other := known.get(_plain(procedure)):
            raise InputError(f"{other.source} has the title '{other.title}' already. Retitle the draft.")
    if not drafts.create(folder / draft.name, text):
        raise InputError(f"{folder / draft.name} exists already. Rename the draft.")
    draft.unlink()
    return folder / draft.name


def problems(lab: "Lab", bindings: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """(file, what is wrong) for each of the lab's procedures that could not run."""
    _ = lab.guard, lab.policy  # making them checks their settings
    broken = {str(path): why for path, why in lab.knowledge_base.broken.items()}
    yield from broken.items()
    titles: dict[str, Procedure] = {}
    for procedure in lab.knowledge_base.procedures:
        if is_shipped(procedure) or procedure.source in broken:
            continue
        first = titles.setdefault(_plain(procedure) or procedure.source, procedure)
        if first is not procedure:
            yield procedure.source, f"'{procedure.title}' is hidden by the same title in {first.source}."
        elif isinstance(problem := _trial_of(lab, procedure, _source_of(lab, procedure), bindings), str):
            yield procedure.source, problem


def _source_of(lab: "Lab", procedure: Procedure) -> str | Path:
    """A file runs its first procedure. The others are reached by their titles."""
    first = next(one for one in lab.knowledge_base.procedures if one.source == procedure.source)
    return Path(procedure.source) if first is procedure else procedure.title


def trial_plan(lab: "Lab", text: str, bindings: Mapping[str, Any] | None = None) -> Plan | str:
    try:
        return _trial_of(lab, parse_procedures(text)[0], text, bindings or {})
    except InputError as error:
        return str(error)


def _trial_of(
    lab: "Lab", procedure: Procedure, source: str | Path, bindings: Mapping[str, Any]
) -> Plan | str:
    """The plan on one qubit or pair, or why there is none."""
    chip = lab.backend.chip
    given = {name: value for name, value in bindings.items() if name in procedure.variables}
    free = [name for name in procedure.variables if name not in given and is_for_qubits(name)]
    if isinstance(source, Path) and not procedure.variables:  # whoever calls it may supply the qubit
        trials = [{}, *({"dut": qubit} for qubit in chip.qubits[:1])]
    elif len(free) == 1:
        trials = [{free[0]: "-".join(target)} for target in (chip.qubits[:1], *chip.couplings[:1]) if target]
    else:
        trials = [dict(zip(free, _chain(chip, len(free)), strict=False))]
    refusals = []
    for trial in trials or [{}]:
        try:
            return lab.plan(source, **trial | given)
        except InputError as error:
            refusals.append(str(error))
    return refusals[0]


def _chain(chip: Chip, length: int) -> list[str]:
    """Qubits that are each coupled to the next, as far as the chip has such."""
    chain = sorted(chip.qubits, key=lambda qubit: len(chip.neighbours[qubit]) or len(chip.qubits))[:1]
    while chain and len(chain) < length and (onward := chip.neighbours[chain[-1]] - set(chain)):
        chain.append(min(onward))
    return list(dict.fromkeys([*chain, *chip.qubits]))


def _plain(procedure: Procedure) -> str:
    return " ".join(re.sub(r"`\w+`", "`", procedure.title).casefold().split())


def folder_of(lab: "Lab") -> Path:
    if lab.knowledge_base.folder is None:
        raise InputError("This lab has no folder of procedures. Set knowledge.procedures in lab.toml.")
    return lab.knowledge_base.folder
