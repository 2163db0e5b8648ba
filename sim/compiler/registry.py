"""This module tells Numba of every rule, through its insides if they may be used, and else its public functions."""

import functools
from typing import Any

from numba.extending import overload

from sim.compiler.cache import may_use_numbas_insides
from sim.compiler.lookups import with_tables_as_arrays
from sim.compiler.progress import note_rule
from sim.core.events import event_kinds
from sim.core.rule import FOR_THE_RECORD, RULES, by_reference

RULE_OPTIONS: dict[str, Any] = {}
LOOP_OPTIONS: dict[str, Any] = {}
if may_use_numbas_insides():
    from sim.compiler.linking import KernelCompiler, RuleCompiler

    RULE_OPTIONS["pipeline_class"], LOOP_OPTIONS["pipeline_class"] = RuleCompiler, KernelCompiler
else:
    overload(by_reference, inline="always", strict=False)(lambda group: lambda group: group)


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


for _rule in RULES:
    compiled(_rule)
for _plain_only in (*FOR_THE_RECORD, *event_kinds()):
    overload(_plain_only, jit_options=RULE_OPTIONS)(lambda *args: lambda *args: None)
