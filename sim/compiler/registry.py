"""This module tells Numba of every rule, through its insides if they may be used, and else its public functions."""

import functools
from typing import Any

from numba import types
from numba.extending import lower_builtin, overload, type_callable

from sim.compiler.cache import may_use_numbas_insides
from sim.compiler.lookups import with_tables_as_arrays
from sim.compiler.progress import note_rule
from sim.core.events import event_kinds
from sim.core.rule import FOR_THE_RECORD, RULES, by_reference


def _by_value(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    if context.enable_nrt:
        context.nrt.incref(builder, signature.return_type, arguments[0])
    return arguments[0]


RULE_OPTIONS: dict[str, Any] = {}
LOOP_OPTIONS: dict[str, Any] = {}
if may_use_numbas_insides():
    from sim.compiler.linking import KernelCompiler, RuleCompiler

    RULE_OPTIONS["pipeline_class"], LOOP_OPTIONS["pipeline_class"] = RuleCompiler, KernelCompiler
else:
    type_callable(by_reference)(lambda context: lambda group: group)
    lower_builtin(by_reference, types.Any)(_by_value)


@functools.cache
def compiled(function: Any) -> Any:
    """Let compiled code call a function.

    No rule allocates, so _nrt=False (as in the docstring of Numba's register_jitable) drops the counting of references
    to every table at every call, which would take more time than the rules do.
    """

    @functools.cache
    def first_wanted() -> Any:
        note_rule()
        return with_tables_as_arrays(function)

    options = {"boundscheck": True, "no_cfunc_wrapper": True, "_nrt": False, **RULE_OPTIONS}
    overload(function, jit_options=options, strict=False)(lambda *args, **keywords: first_wanted())
    return function


def introduce_the_rules() -> None:
    """Call it once a game has been imported."""
    for rule in RULES:
        compiled(rule)
    for plain_only in (*FOR_THE_RECORD, *event_kinds()):
        _left_out(plain_only)


@functools.cache
def _left_out(plain_only: Any) -> None:
    overload(plain_only, jit_options=RULE_OPTIONS)(lambda *args: lambda *args: None)
