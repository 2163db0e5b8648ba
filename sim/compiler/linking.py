"""This module compiles all of a rule set's functions as one program.

Left alone, Numba optimises each function together with all that it calls, and makes machine code of that, so a rule ten
calls deep is done ten times. Here a rule is only translated, and the kernel links them all and optimises once. With the
rules internal to it, LLVM can also drop the tables that a call passes on and never reads.

This leans on the inside of Numba's code library, so it is used only with the versions that `cache.py` lists.
"""

from collections.abc import Mapping
from types import MappingProxyType, SimpleNamespace
from typing import Any

import llvmlite.binding
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

from sim.compiler.references import Reference

INLINE_THRESHOLD = 1000
"""This is four times LLVM's own, since checks of bounds make a short rule look long.

It holds for the rest of the process.
"""

IDLE_PASSES = frozenset(
    {"WithLifting", "InlineClosureLikes", "RewriteSemanticConstants", "DeadBranchPrune", "RewriteDynamicRaises"}
    | {"MakeFunctionToJitFunction", "InlineInlinables", "FindLiterallyCalls", "LiteralUnroll", "NopythonRewrites"}
    | {"LiteralPropagationSubPipelinePass"}
)
"""These passes of Numba's are for things that no rule does."""


class _Translated(JITCodeLibrary):  # type: ignore[misc]
    """This is one rule's LLVM module. It is never run by itself, so it needs no environment."""

    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    references: Mapping[str, int] = MappingProxyType({})  # the bytes behind each argument that is one

    def add_ir_module(self, module: Any) -> None:
        """Nothing writes to the named tuple behind a reference. Told so, LLVM keeps what it has read from there."""
        for function in module.functions:
            for argument in (each for each in function.args if each.name in self.references):
                argument.add_attribute("noalias")
                argument.attributes.dereferenceable = self.references[argument.name]
        super().add_ir_module(module)

    def add_llvm_module(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        self._final_module.link_in(module)

    def finalize(self) -> None:
        self._finalized = True


class _Program(JITCodeLibrary):  # type: ignore[misc]
    _linking_libraries: list[Any]

    def finalize(self) -> None:
        libraries = _called_from(self, {})
        names: list[str] = []
        for module in (library._final_module for library in libraries if isinstance(library, _Translated)):
            names += (f.name for f in module.functions if not f.is_declaration and f.linkage.name == "external")
            self._final_module.link_in(module, preserve=True)
        for name in names:
            self._final_module.get_function(name).linkage = "internal"
        self._linking_libraries = [library for library in libraries if not isinstance(library, _Translated)]
        llvmlite.binding.set_option("", f"--inline-threshold={INLINE_THRESHOLD}")
        super().finalize()

    def _optimize_final_module(self) -> None:
        """One pass will do, since there are no counts of references to prune between two."""
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


def _called_from(caller: Any, found: dict[Any, None]) -> dict[Any, None]:
    """Numba's own libraries already hold all that they call."""
    for library in caller._linking_libraries:
        if library not in found:
            found[library] = None
            if isinstance(library, _Translated):
                _called_from(library, found)
    return found


class RuleCompiler(Compiler):  # type: ignore[misc]
    library_class: type = _Translated

    def define_pipelines(self) -> list[Any]:
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [each for each in pipeline.passes if each[0].__name__ not in IDLE_PASSES]
        pipeline.finalize()
        return [pipeline]

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.library_class(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        context, arguments = self.state.targetctx, zip(function.__code__.co_varnames, self.state.args, strict=False)
        self.state.library.references = {
            f"arg.{name}": context.get_abi_sizeof(context.get_value_type(kind.group))
            for name, kind in arguments
            if isinstance(kind, Reference)
        }
        return super().compile_extra(function)


class KernelCompiler(RuleCompiler):
    library_class = _Program
