"""One vector instruction that Numba does not find by itself, and that halves the cost of listing moves."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

LANES = 4


@intrinsic  # type: ignore[untyped-decorator]
def write_sums(_context: Any, target: Any, start: Any, base: Any, addends: Any) -> Any:
    """write_sums(target, start, base, addends): `target[start : start + 4] = base + addends`, for int32 arrays."""
    if not all(isinstance(array, types.Array) and array.dtype == types.int32 for array in (target, addends)):
        return None

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        vector = ir.VectorType(ir.IntType(32), LANES)
        source = context.make_array(addends)(context, builder, args[3]).data
        destination = builder.gep(context.make_array(target)(context, builder, args[0]).data, [args[1]])
        bases = ir.Constant(vector, None)
        for lane in range(LANES):
            bases = builder.insert_element(bases, args[2], ir.IntType(32)(lane))
        sums = builder.add(bases, builder.load(builder.bitcast(source, vector.as_pointer()), align=4))
        builder.store(sums, builder.bitcast(destination, vector.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.void(target, types.intp, types.int32, addends), emit
