"""Two ways to spare the compiler, which optimises a kernel's code again in every kernel above it."""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ballast.sim.jit import kernel
from ballast.sim.naval.packing import PACKED
from ballast.sim.naval.state import PRIVATE, PUBLIC
from ballast.sim.protocol import SEAT

F = TypeVar("F", bound=Callable[..., Any])

_PUBLIC, _PRIVATE, _RULES, _SEAT = map(numba.from_dtype, (PUBLIC, PRIVATE, PACKED, SEAT))
_CHOOSE = types.int64(_PUBLIC, _PRIVATE, _RULES, types.int32[::1], _SEAT, types.uint8[::1])


def folded(function: F) -> F:
    """A kernel that is never compiled on its own, only as a part of its caller: for a large one with one caller."""
    dispatcher: Any = kernel(function)
    dispatcher.targetoptions["inline"] = "always"
    compiled: F = dispatcher
    return compiled


def address_of(choose: Any) -> int:
    """Where a bot's `choose` is in this process, once it has been compiled or loaded."""
    if _CHOOSE.args not in choose.overloads:
        choose.compile(_CHOOSE)
    compiled = choose.overloads[_CHOOSE.args]
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_cfunc_wrapper_name))


@intrinsic  # type: ignore[untyped-decorator]
def choose_at(_context: Any, address: Any, arguments: Any) -> Any:
    """choose_at(address, (public, private, rules, actions, seat, memory)): call the `choose` at that address."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        values = cgutils.unpack_tuple(builder, args[1])  # an array within a record is laid out like any other
        kind = ir.FunctionType(ir.IntType(64), [value.type for value in values])
        return builder.call(builder.inttoptr(args[0], kind.as_pointer()), values)

    return types.int64(types.int64, arguments), emit
