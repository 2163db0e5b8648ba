"""This module holds a digest of just what a rule set compiles.

Numba's cache does not notice an edit to a callee in another file. So this follows the rules' calls, and takes in their
bytecode and every table, enum and record that they name. Comments, and code that no rule reaches, change nothing.
"""

import dis
import enum
import hashlib
import inspect
import typing
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType, ModuleType

import attrs

from sim.core.events import Event
from sim.core.rule import RULES


class Fingerprint(typing.NamedTuple):
    digest: str
    rules: int  # that it covers


def fingerprint(functions: Iterable[object], context: str) -> Fingerprint:
    """`context` is whatever else bears on the machine code."""
    describer = _Describer()
    digest = hashlib.sha256("\n".join([context, *describer.describe(tuple(functions))]).encode()).hexdigest()
    return Fingerprint(digest[:16], describer.count_rules())


class _Describer:
    def __init__(self) -> None:
        self._rules, self._seen = set(RULES), set[object]()

    def count_rules(self) -> int:
        return len(self._seen & self._rules)

    def describe(self, value: object) -> Iterator[str]:
        if isinstance(value, FunctionType | type):
            yield f"{value.__module__}.{value.__qualname__}"
            if value not in self._seen:
                self._seen.add(value)
                yield from self._class(value) if isinstance(value, type) else self._function(value)
        elif isinstance(value, enum.Enum):
            yield from self.describe((type(value), value.name))
        elif isinstance(value, tuple | list):
            yield from self.describe(type(value))
            yield f"{len(value)} items"
            for item in value:
                yield from self.describe(item)
        elif typing.get_origin(value):
            yield from self.describe(typing.get_args(value))
        elif isinstance(value, CodeType):
            yield from self.describe((value.co_code, value.co_consts, value.co_names, value.co_argcount))
        elif isinstance(value, int | float | str | bytes | typing.TypeVar | None) or value is ...:
            yield repr(value)
        elif isinstance(value, ModuleType) and not value.__name__.startswith("sim."):
            yield value.__name__
        else:
            raise TypeError(f"a rule names {value!r:.80}, in which a change would not be noticed")

    def _function(self, function: FunctionType) -> Iterator[str]:
        """Only a rule's own code is compiled. Its annotations lead to the records that it works on."""
        if function in self._rules:
            code, names = function.__code__, function.__globals__
            constants = [None if each == function.__doc__ else each for each in code.co_consts]
            yield from self.describe((code.replace(co_consts=tuple(constants)), function.__defaults__))
            yield from self.describe([names[name] for name in _globals_of(code) if name in names])
            yield from self.describe(list(function.__annotations__.values()))

    def _class(self, kind: type) -> Iterator[str]:
        if issubclass(kind, enum.Enum):
            yield repr([(member.name, member.value) for member in kind])
        elif not issubclass(kind, Event) and (attrs.has(kind) or issubclass(kind, tuple)):
            yield from self.describe(list(typing.get_type_hints(kind, include_extras=True).items()))


def _globals_of(code: CodeType) -> Iterator[str]:
    yield from (each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL")
    for each in filter(inspect.iscode, code.co_consts):
        yield from _globals_of(each)
