"""How a function, a class or an object is called. Nothing is constructed until it is time to measure."""

import functools
import inspect
import textwrap
from collections.abc import Callable
from typing import Any

from ..errors import InputError
from .annotations import hints_of

_VARIADIC = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


class Code:
    def __init__(self, code: Any) -> None:
        self._code = code
        self._is_class = inspect.isclass(code)
        self.function: Any = code if inspect.isroutine(code) else getattr(code, "run", None)
        if not callable(self.function):
            raise InputError("it is neither a function nor has a method `run`.")
        self.owner: Any = code if self._is_class or self.function is code else type(code)
        """What bears its name."""
        takes_self = self._is_class and inspect.isfunction(inspect.getattr_static(code, "run"))
        self._own = _parameters(self.function)[takes_self:]
        self._constructor = _parameters(code) if self._is_class else []

    @property
    def parameters(self) -> dict[str, inspect.Parameter]:
        """Those of `run` and those that the constructor needs, or all of its if `run` takes none."""
        own = {one.name: one for one in self._own if one.kind not in _VARIADIC}
        needed = {
            one.name: one
            for one in self._constructor
            if one.kind not in _VARIADIC and (one.default is one.empty or not own)
        }
        return needed | own

    @property
    def hints(self) -> dict[str, Any]:
        return (hints_of(self._code.__init__) if self._is_class else {}) | hints_of(self.function)

    @property
    def docstrings(self) -> list[str]:
        """The most general first."""
        sources = [self.owner, *([self._code.__init__] if self._is_class else []), self.function]
        own = (source.__doc__ for source in dict.fromkeys(sources) if source is not object.__init__)
        generated = f"{self.owner.__name__}("  # a dataclass without a docstring is given its signature
        return [_dedented(text) for text in own if text and not text.startswith(generated)]

    def call(self, keywords: dict[str, Any]) -> tuple[Any, Any]:
        """Run it once. Gives what it returned, and the object that it belongs to, if any."""
        if not self._is_class:
            holder = None if self.function is self._code else self._code
            return _call(self.function, self._own, keywords), holder
        results = []

        class Watched(self._code):
            """k-agents' constructors call `run`. That call counts, and gets the checked arguments."""

            @functools.wraps(self.function)
            def run(instance, *positional: Any, **named: Any) -> Any:  # pyright: ignore[reportSelfClsParameterName]
                if results:
                    return super().run(*positional, **named)
                results.append(None)
                results[0] = _call(super().run, self._own, keywords)
                return results[0]

        Watched.__name__, Watched.__qualname__ = self._code.__name__, self._code.__qualname__
        instance = _call(Watched, self._constructor, keywords, passes_on=True)
        return results[0] if results else instance.run(), instance


def _dedented(docstring: str) -> str:
    """The parser dedents again, which would flatten a section such as "Args:" that comes first."""
    first, _, rest = inspect.cleandoc(docstring).partition("\n")
    is_flattened = first.endswith(":") and " " not in first and not rest.startswith(" ")
    return f"\n{first}\n{textwrap.indent(rest, '    ') if is_flattened else rest}"


def _parameters(code: Any) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(code).parameters.values())
    except ValueError:
        raise InputError("it has no signature to read.") from None


def _call(
    function: Callable[..., Any],
    parameters: list[inspect.Parameter],
    keywords: dict[str, Any],
    *,
    passes_on: bool = False,
) -> Any:
    """Call with the keywords that it names. With `passes_on`, its `**kwargs` get the others."""
    takes_all = passes_on and any(one.kind is one.VAR_KEYWORD for one in parameters)
    names = {one.name for one in parameters}
    named = {name: value for name, value in keywords.items() if takes_all or name in names}
    positional = [named.pop(one.name, one.default) for one in parameters if one.kind is one.POSITIONAL_ONLY]
    result = function(*positional, **named)
    if inspect.iscoroutine(result):
        import asyncio

        return asyncio.run(result)
    return result
