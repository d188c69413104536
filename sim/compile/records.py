"""NumPy structured records, which hold every state, rule set and bot's memory.

A record is a reference: `b = a` copies nothing. The three intrinsics here work only inside kernels.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ballast.sim.compile.deferred import intrinsic

Record: TypeAlias = Any  # its fields are known to its dtype, not to the type checker
Array: TypeAlias = NDArray[Any]
Layout: TypeAlias = np.dtype[Any]


def layout(**fields: Any) -> Layout:
    """An aligned record type. A field is a dtype, or a pair of a dtype and a shape."""
    return np.dtype(list(fields.items()), align=True)


def new_records(kind: Layout, count: int) -> Array:
    """Zeroed records, whose fields Python reads as attributes just as kernels do."""
    return np.zeros(count, kind).view(np.recarray)


def new_record(kind: Layout) -> Record:
    return new_records(kind, 1)[0]


@intrinsic
def copy_record(_context: Any, target: Any, source: Any) -> Any:
    """copy_record(target, source): one memcpy, where assigning records takes Numba many seconds to compile."""
    from numba import types
    from numba.core import cgutils

    if not isinstance(target, types.Record) or target != source:
        return None

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        cgutils.raw_memcpy(builder, args[0], args[1], context.get_constant(types.intp, target.size), 1)
        return context.get_dummy_value()

    return types.void(target, source), emit


@intrinsic
def clear_record(_context: Any, target: Any) -> Any:
    """clear_record(target): set every field to zero."""
    from numba import types
    from numba.core import cgutils

    if not isinstance(target, types.Record):
        return None

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        cgutils.memset(builder, args[0], context.get_constant(types.intp, target.size), 0)
        return context.get_dummy_value()

    return types.void(target), emit


@intrinsic
def as_record(_context: Any, memory: Any, kind: Any) -> Any:
    """as_record(memory, LAYOUT): a row of bytes, seen as a record of that layout. The row must be long enough."""
    from numba import types

    if not isinstance(memory, types.Array) or not isinstance(kind, types.DType):
        return None

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        start = context.make_array(memory)(context, builder, args[0]).data
        return builder.bitcast(start, context.get_value_type(kind.dtype))

    return kind.dtype(memory, kind), emit
