"""A row of weights as one value, which a kernel keeps in the processor's registers while it adds other rows to it.

A sum that is kept in an array goes to memory and back for each row that is added. Each unit is still rounded once for
the product and once for the sum, so the result is that of a plain loop on any machine. These work only inside kernels.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

WIDTH = 128

_UNITS, _INDEX = ir.VectorType(ir.FloatType(), WIDTH), ir.IntType(32)
_ALIGNMENT = 4  # a row may start at any float


class _Vector(types.Type):  # type: ignore[misc]
    pass


_VECTOR = _Vector("ballast_vector")
register_model(_Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, _UNITS))


def _is_row(kind: Any) -> bool:
    return isinstance(kind, types.Array) and (kind.dtype, kind.ndim, kind.layout) == (types.float32, 1, "C")


def _start(context: Any, builder: Any, kind: Any, row: Any) -> Any:
    return builder.bitcast(context.make_array(kind)(context, builder, row).data, _UNITS.as_pointer())


@intrinsic  # type: ignore[untyped-decorator]
def load(_context: Any, row: Any) -> Any:
    """load(row): the vector of an array of WIDTH floats."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(_start(context, builder, row, args[0]), align=_ALIGNMENT)

    return (_VECTOR(row), emit) if _is_row(row) else None


@intrinsic  # type: ignore[untyped-decorator]
def store(_context: Any, row: Any, vector: Any) -> Any:
    """store(row, vector): the reverse of `load`."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        builder.store(args[1], _start(context, builder, row, args[0]), align=_ALIGNMENT)
        return context.get_dummy_value()

    return (types.void(row, _VECTOR), emit) if _is_row(row) else None


@intrinsic  # type: ignore[untyped-decorator]
def plus(_context: Any, vector: Any, other: Any, factor: Any) -> Any:
    """plus(vector, other, factor): vector + factor × other."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first = builder.insert_element(_UNITS(ir.Undefined), args[2], _INDEX(0))
        factors = builder.shuffle_vector(first, first, ir.VectorType(_INDEX, WIDTH)(None))
        return builder.fadd(args[0], builder.fmul(factors, args[1]))

    return _VECTOR(_VECTOR, _VECTOR, types.float32), emit


@intrinsic  # type: ignore[untyped-decorator]
def nought(_context: Any) -> Any:
    """nought(): a vector of zeros."""
    return _VECTOR(), lambda *_: _UNITS(None)


@intrinsic  # type: ignore[untyped-decorator]
def inner(_context: Any, vector: Any, other: Any) -> Any:
    """inner(vector, other): the sum of their products. It is folded in two and then in four, in one order anywhere."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        halves = builder.fadd(*_parts(builder, builder.fmul(*args), 2))
        first, second, third, fourth = _parts(builder, halves, 4)
        folded, total = builder.fadd(first, builder.fadd(second, builder.fadd(third, fourth))), ir.FloatType()(0)
        for unit in range(folded.type.count):
            total = builder.fadd(total, builder.extract_element(folded, _INDEX(unit)))
        return total

    return types.float32(_VECTOR, _VECTOR), emit


def _parts(builder: Any, vector: Any, count: int) -> list[Any]:
    size = vector.type.count // count
    places = (ir.VectorType(_INDEX, size)(list(range(part * size, (part + 1) * size))) for part in range(count))
    return [builder.shuffle_vector(vector, vector, each) for each in places]
