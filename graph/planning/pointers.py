"""Words that point at a value: "that amplitude", "the stored T1", "the T1 from step 1", or a name."""

import re
from dataclasses import replace

from ...tools.errors import InputError
from ..plan import Reference
from .mentions import naming_words
from .values import (
    FROM_LATEST_STEP,
    STORED,
    THE_RESULT,
    Found,
    Given,
    find_value,
    mentioned,
    names_of,
    parameter_named,
)
from .vocabulary import N, count_of

_STORED_VALUE = re.compile(rf"(?:\b(?:the|its) )?{STORED.pattern} ([\w*π]+(?: [\w*]+){{0,2}})", re.I)
_VALUE_OF_STEP = re.compile(
    rf"(?: (?:measured|found|obtained))? (?:from|in) (?:step|stage) ({N})(?=$|,| (?:and|with|on|as|for) )",
    re.I,
)
_NOUN = r"(?:value|result|number|time|(?:pi )?amplitude|frequency|offset|detuning|beta)"
_FOUND = r"(?:found|gave|given|measured|obtained|determined|returned|reported|resulting|calibrated|fitted)"
_POINTERS = [
    re.compile(
        rf"(?P<lead>(?:\b(?:at|with|using|use|to|of|on|around|as|twice|half|times)|=) ){words}\b", re.I
    )
    for words in (
        rf"(?P<value>the {_NOUN})(?: {_FOUND})? (?P<step>(?:of|from|in|by) (?:step|stage) \w+)",
        rf"(?P<value>(?:that|this|the first) {_NOUN})",
        rf"(?P<value>the {_NOUN}) (?:that |which )?the (?P<source>[\w ]{{1,30}}?) {_FOUND}",
        rf"(?P<value>the {_NOUN}) (?:{_FOUND} (?:by|in|from)|from) the (?P<source>[\w ]{{1,30}}?)"
        r"(?=$|,| (?:as|and|with|on) )",
        rf"(?P<vague>)the {_FOUND} (?P<value>{_NOUN})(?! (?:of|from|in|on) (?:step|stage|q\d))",
        rf"(?P<vague>)(?P<value>the {_NOUN}) {_FOUND}(?! (?:by|from|in|on|for) )",
    )
]


def with_variables(instruction: str, given: list[Given]) -> tuple[str, dict[str, Found]]:
    """An instruction with a variable for each value that it points at, and what those stand for."""
    instruction, variables = _with_stored(instruction, given)

    def as_variable(match: re.Match[str]) -> str:
        parts = match.groupdict()
        try:
            found = _pointed_at(
                f"{parts['value']} {parts.get('step', '')}".strip(), parts.get("source", ""), given
            )
        except InputError:
            if "vague" in parts and not THE_RESULT.fullmatch(parts["value"]):
                return match[0]  # "the calibrated frequency" may be the experiment's own default
            raise
        name = "_".join(["that", *[str(len(variables))] * bool(variables), found.reference.name])
        variables[name] = found
        return f"{parts['lead']}`{name}`"

    for pointer in _POINTERS:
        instruction = pointer.sub(as_variable, instruction)
    return instruction, variables


def named_value(words: str, instruction: str, given: list[Given]) -> Reference:
    """What a name stands for from here on. Of a stage's several values, "it" is the one asked for."""
    asked = mentioned(instruction, [value for value in given if value.path == given[-1].path])
    return find_value(asked[0] if len(asked) == 1 and THE_RESULT.fullmatch(words) else words, given).tied


def _pointed_at(words: str, source: str, given: list[Given]) -> Found:
    """`source` may name the experiment that gave it."""
    wanted = naming_words(source)
    names = {value.tool: naming_words(value.tool.name.replace("_", " ")) for value in given}
    exact = [value for value in given if names[value.tool] == wanted]
    own = exact or [value for value in given if wanted and wanted <= names[value.tool]]
    found = find_value(words, own or given)
    if not found.given:
        raise InputError(f"No earlier step gives '{words}'. They give {names_of(given)}.")
    return replace(found, reference=found.tied) if own else found


def without_steps(instruction: str) -> tuple[str, list[int]]:
    """An instruction without the "from step 1" of "twice the T1 from step 1", and the steps that it named."""
    steps = [count_of(found[1]) for found in _VALUE_OF_STEP.finditer(instruction)]
    return FROM_LATEST_STEP.sub(" found", _VALUE_OF_STEP.sub(" found", instruction)), steps


def _with_stored(instruction: str, given: list[Given]) -> tuple[str, dict[str, Found]]:
    """An instruction with each "the stored T1" as a variable, and what those variables stand for."""
    found: dict[str, Found] = {}

    def as_variable(match: re.Match[str]) -> str:
        words = match[1].split(" ")
        for count in range(len(words), 0, -1):
            name = " ".join(words[:count])
            if key := parameter_named(name, given):
                found[f"stored_{key}"] = find_value(f"stored {key}", given)
                return " ".join([f"`stored_{key}`", *words[count:]])
        return match[0]

    return _STORED_VALUE.sub(as_variable, instruction), found


def from_steps(
    references: dict[str, Reference], steps: list[int], given: list[Given]
) -> dict[str, Reference]:
    """The references, tied to the stages of those steps that give them."""
    tied = dict(references)
    for step in steps:
        paths = {value.name: value.path for value in given if value.step == step}
        fields = [field for field, reference in references.items() if reference.name in paths]
        if not fields or any(tied[field] != references[field] for field in fields):
            raise InputError(
                f"Cannot tell which value of step {step} to use. It gives {', '.join(paths) or 'none'}."
            )
        tied |= {f: references[f].model_copy(update={"stage": paths[references[f].name]}) for f in fields}
    return tied
