"""This module covers handing a named tuple of tables from rule to rule as one pointer.

Numba would copy some fifty words at each call.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import impl_ret_borrowed
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import intrinsic, lower_getattr_generic, models, overload, register_model

from sim.core.rule import by_reference


class Reference(types.Type):  # type: ignore[misc]
    def __init__(self, group: Any) -> None:
        self.group = group
        super().__init__(f"Reference({group.instance_class.__name__})")

    @property
    def key(self) -> Any:
        return self.group

    @property
    def mangling_args(self) -> tuple[str, tuple[int]]:
        return "Reference", (self._code,)

    def member(self, name: str) -> Any:
        """A named tuple within it is a reference too."""
        kind = self.group[self.group.fields.index(name)]
        return Reference(kind) if isinstance(kind, types.BaseNamedTuple) else kind


class _Pointer(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Reference) -> None:
        super().__init__(manager, kind, manager.lookup(kind.group).get_value_type().as_pointer())


class _Members(AttributeTemplate):  # type: ignore[misc]
    key = Reference

    def generic_resolve(self, kind: Reference, name: str) -> Any:
        return kind.member(name) if name in kind.group.fields else None


def _get_member(context: Any, builder: Any, kind: Reference, pointer: Any, name: str) -> Any:
    address = cgutils.gep_inbounds(builder, pointer, 0, kind.group.fields.index(name))
    if isinstance(member := kind.member(name), Reference):
        return address
    return impl_ret_borrowed(context, builder, member, builder.load(address))


def _on_the_stack(_: Any, group: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once_value(builder, arguments[0])

    return Reference(group)(group), generate


register_model(Reference)(_Pointer)
infer_getattr(_Members)
lower_getattr_generic(Reference)(_get_member)
_refer = intrinsic(_on_the_stack)
overload(by_reference, inline="always", strict=False)(lambda group: lambda group: _refer(group))
