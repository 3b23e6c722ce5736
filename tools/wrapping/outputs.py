"""What a lab's code will return, as far as that can be told without running it. Branches need to know."""

import ast
import dataclasses
import inspect
import re
import textwrap
import typing
from collections.abc import Iterator, Mapping
from typing import Any

from docstring_parser import Docstring, parse

from ..experiment import Output
from ..results import Value
from ..units import Unit
from .annotations import hints_of, unwrap
from .results import REPORT_KEYS
from .scales import Named, read_unit

_NUMERIC = (float, int, bool, Value)
_TYPE_WORDS = re.compile(r"(?:dict|tuple|list|float|int|bool|str|none|mapping|optional|np|plt)\b", re.I)
_NOT_NUMERIC = re.compile(r"array|list|str|fig|dict|path|axes", re.I)
_ENTRY = re.compile(r"^[-*\s]*[`'\"]*(\w+)[`'\"]*(?: ?\(([^)\n]*)\))?(?::| -+ )", re.M)
_QUOTED = re.compile(r"(?<!\w)[`'\"]+(\w+)[`'\"]+([^`'\"]*)")
_VERB = re.compile(r"^(?:measure|read|get|find|fit|estimate|check|run)_")


def outputs_of(
    function: Any, docstring: Docstring, declared: Mapping[str, str | Output], name: str
) -> list[Named]:
    """In the order of a returned tuple, and with the verdict among them if the code names it."""
    hint = hints_of(function).get("return")
    described = dict(_described(docstring))
    annotated = dict(_annotated(hint))
    written = dict.fromkeys(_written_keys(function), "")
    found = {}
    for key in {**annotated, **described, **written}:
        description, markers = annotated.get(key, ("", []))
        found[key] = read_unit(key, described.get(key) or description, markers)
    stated = {key: _declared(key, output) for key, output in declared.items()}
    order = found if stated.keys() <= found.keys() else stated
    return list({**order, **found, **stated}.values()) or _only_number(hint, docstring, _VERB.sub("", name))


def _declared(name: str, output: str | Output) -> Named:
    if isinstance(output, Output):
        return read_unit(name, output.description, [Unit(output.unit)])
    return read_unit(name, f"{name}, {output}" if len(output.split()) == 1 else output)


def _annotated(hint: Any) -> Iterator[tuple[str, tuple[str, list[Any]]]]:
    """The numeric fields of a dataclass, named tuple, typed dictionary or Pydantic model."""
    kind = unwrap(hint)[0]
    if typing.get_origin(kind) is tuple:
        for part in typing.get_args(kind):
            yield from _annotated(part)
    is_record = dataclasses.is_dataclass(kind) or hasattr(kind, "_fields") or hasattr(kind, "model_fields")
    if kind is Value or not (is_record or typing.is_typeddict(kind)):
        return
    described = {entry.arg_name: entry.description for entry in parse(kind.__doc__ or "").params}
    described |= {name: field.description for name, field in getattr(kind, "model_fields", {}).items()}
    for name, field in hints_of(kind).items():
        field_kind, markers = unwrap(field)
        if field_kind in _NUMERIC and not name.startswith("_"):
            yield name, (described.get(name) or "", markers)


def _described(docstring: Docstring) -> Iterator[tuple[str, str]]:
    """The names under Returns, one a line or quoted in a sentence, and those under Attributes."""
    entries = [(p.arg_name, p.type_name, p.description) for p in docstring.params if "attribute" in p.args]
    for returned in docstring.many_returns:
        text = returned.description or ""
        if returned.return_name:
            entries.append((returned.return_name, returned.type_name, text))
            continue
        if returned.type_name and not _TYPE_WORDS.match(returned.type_name):
            text = f"{returned.type_name}: {text}"
        _, *parts = _ENTRY.split(text)
        listed = [entry for entry in zip(*[iter(parts)] * 3, strict=True) if _is_name(entry[0])]
        entries += listed or [(name, None, rest) for name, rest in _QUOTED.findall(text)]
    for name, kind, text in entries:
        if not _NOT_NUMERIC.search(kind or ""):
            is_unit = kind and not _TYPE_WORDS.match(kind)  # as in "power (mW): what gets through"
            yield name, f"{text or ''} ({kind})" if is_unit else text or ""


def _is_name(word: str) -> bool:
    """Not a type, nor the first word of a sentence such as "Keys: ...". "T1" is a name."""
    return not _TYPE_WORDS.match(word) and not (word.isalpha() and word.istitle() and len(word) > 2)


def _written_keys(function: Any) -> Iterator[str]:
    """The keys of each `return {...}` in the source, which is parsed and not run."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except (OSError, TypeError, SyntaxError):  # typed at a prompt, or not written in Python
        return
    for node in ast.walk(tree):
        if not isinstance(node, ast.Return):
            continue
        for part in node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]:
            if isinstance(part, ast.Dict):
                keys = (key.value for key in part.keys if isinstance(key, ast.Constant))
                yield from (key for key in keys if isinstance(key, str) and key not in REPORT_KEYS)


def _only_number(hint: Any, docstring: Docstring, name: str) -> list[Named]:
    """A number that comes without a name is called after the code: `measure_power` gives `power`."""
    kind, markers = unwrap(hint)
    if typing.get_origin(kind) is tuple:
        numbers = [part for part in map(unwrap, typing.get_args(kind)) if part[0] in (float, int, Value)]
        kind, markers = numbers[0] if len(numbers) == 1 else (object, [])
    returns = docstring.returns
    if kind not in (float, int, Value) and not (kind is None and returns and returns.type_name != "bool"):
        return []
    text = returns.description if returns else docstring.short_description
    return [read_unit(name, text or "", markers)]
