"""Single instructions that Numba has no word for. They work only inside kernels."""

from typing import Any

from numba import types
from numba.extending import intrinsic


@intrinsic  # type: ignore[untyped-decorator]
def size_of(_context: Any, members: Any) -> Any:
    """size_of(members): how many a set has."""
    return types.int64(types.int64), lambda _context, builder, _signature, args: builder.ctpop(*args)


@intrinsic  # type: ignore[untyped-decorator]
def either(_context: Any, test: Any, one: Any, other: Any) -> Any:
    """either(test, one, other): `one if test else other`, with no branch, for a test that cannot be foreseen."""
    kind = types.float64 if isinstance(one, types.Float) else types.int64

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        choice = builder.select(*args)
        choice.set_metadata("unpredictable", builder.module.add_metadata([]))
        return choice

    return kind(types.boolean, kind, kind), emit
