"""This module holds a rule's tables as arrays.

Numba looks a tuple up by jumping to a case for each item, which is slow to predict.
"""

import functools
import operator
from types import FunctionType
from typing import Any

import numpy as np
from numba import types
from numba.extending import lower_builtin, type_callable

from sim.core.rule import row


def with_tables_as_arrays(function: FunctionType) -> FunctionType:
    """Return a copy that finds an array under each global name that holds a table of numbers."""
    names = function.__globals__
    tables = {name: np.array(names[name]) for name in function.__code__.co_names if _shape_of(names.get(name))}
    copy = FunctionType(function.__code__, names | tables, None, function.__defaults__, function.__closure__)
    functools.update_wrapper(copy, function)
    del copy.__dict__["__wrapped__"]  # or Numba would compile the original
    return copy


def _shape_of(value: Any) -> tuple[Any, ...]:
    """Return a table's lengths and its one type of number; or nothing, if the value is no such table."""
    if type(value) is not tuple:
        return ()
    shapes = {(type(item),) if type(item) in (int, float, bool) else _shape_of(item) for item in value}
    return (len(value), *shapes.pop()) if len(shapes) == 1 and all(shapes) else ()


def _type_row(context: Any) -> Any:
    return lambda table, key: context.resolve_function_type(operator.getitem, (table, types.intp), {}).return_type


def _get_row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """An enum member is held as its number already."""
    getting = signature.return_type(signature.args[0], types.intp)
    return context.get_function(operator.getitem, getting)(builder, arguments)


type_callable(row)(_type_row)
lower_builtin(row, types.Any, types.Any)(_get_row)
