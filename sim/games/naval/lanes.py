"""Lanes: a run of numbers that a kernel works on at once, with the processor's vector instructions.

Numba finds such instructions by itself only in long, simple loops. Lanes take `+ - * & | << >>` and `abs`, with lanes
of the same kind or with one number on the right, which is first converted to their kind. They never widen, and `>>`
shifts zeros in; no shift may be by as many bits as a lane has. `min` and `max` go lane by lane. `==`, `!=` and `>` give
the set of lanes in which they hold, as a whole number with a bit for each.
Everything here works only inside kernels.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import intrinsic, lower_builtin, models, register_model

LANES = 32

_INDEX, _WORD = ir.IntType(32), ir.IntType(64)


class _Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, count: int) -> None:
        self.dtype, self.count, self.is_float = dtype, count, isinstance(dtype, types.Float)
        super().__init__(f"Lanes({dtype}, {count})")


@register_model(_Lanes)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Lanes) -> None:
        super().__init__(manager, kind, ir.VectorType(manager.lookup(kind.dtype).get_value_type(), kind.count))


def _shuffled(builder: Any, vector: Any, order: Any) -> Any:
    """A place past the last lane gives zero."""
    places = ir.Constant(ir.VectorType(_INDEX, len(order)), list(order))
    return builder.shuffle_vector(vector, ir.Constant(vector.type, None), places)


def _as_lanes(context: Any, builder: Any, value: Any, given: Any, kind: _Lanes) -> Any:
    if given == kind:
        return value
    zeros, number = ir.Constant(context.get_value_type(kind), None), context.cast(builder, value, given, kind.dtype)
    return _shuffled(builder, builder.insert_element(zeros, number, _INDEX(0)), [0] * kind.count)


def _call(builder: Any, name: str, result: Any, *args: Any, **flags: Any) -> Any:
    """One of LLVM's own functions, whose name ends in the type of its first argument."""
    vector = args[0].type
    function = ir.FunctionType(result, [each.type for each in args])
    name = f"llvm.{name}.v{vector.count}{vector.element.intrinsic_name}"
    return builder.call(cgutils.get_or_insert_function(builder.module, function, name), args, **flags)


def _pointer(context: Any, builder: Any, kind: Any, array: Any, start: Any, count: int) -> Any:
    array = context.make_array(kind)(context, builder, array)
    for end in (start, builder.add(start, _WORD(count - 1))) if context.enable_boundscheck else ():
        cgutils.do_boundscheck(context, builder, end, array.nitems)
    vector = ir.VectorType(context.get_value_type(kind.dtype), count)
    return builder.bitcast(builder.gep(array.data, [start]), vector.as_pointer())


def _loader(count: int, narrowed: Any = None) -> Any:
    def load(_context: Any, array: Any, start: Any) -> Any:
        kind = _Lanes(narrowed or array.dtype, count)

        def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            vector = builder.load(_pointer(context, builder, array, args[0], args[1], count), align=1)
            return builder.trunc(vector, context.get_value_type(kind)) if narrowed else vector

        return kind(array, types.int64), emit

    return intrinsic(load)


lanes = _loader(LANES)  # lanes(array, start): `array[start : start + LANES]`
four_lanes = _loader(4)
low_halves = _loader(LANES, types.int32)  # of an array of int64


@intrinsic  # type: ignore[untyped-decorator]
def store(_context: Any, array: Any, start: Any, values: Any) -> Any:
    """store(array, start, values): write every lane, from that place on."""

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        builder.store(args[2], _pointer(context, builder, array, args[0], args[1], values.count), align=1)
        return context.get_dummy_value()

    return (types.void(array, types.int64, values), emit) if array.dtype == values.dtype else None


@intrinsic  # type: ignore[untyped-decorator]
def where(_context: Any, members: Any, inside: Any, outside: Any) -> Any:
    """where(members, inside, outside): the one in this set of lanes and the other elsewhere.

    Either may be one number. If both are, the lanes are of the first one's kind.
    """
    kind = next((each for each in (inside, outside) if isinstance(each, _Lanes)), None) or _Lanes(inside, LANES)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.bitcast(builder.trunc(args[0], ir.IntType(kind.count)), ir.VectorType(ir.IntType(1), kind.count))
        return builder.select(bits, *(_as_lanes(context, builder, args[n], signature.args[n], kind) for n in (1, 2)))

    return kind(types.int64, inside, outside), emit


def _unary(emit: Callable[[Any, _Lanes, Any], Any], gives_lanes: bool) -> Any:
    def function(_context: Any, kind: Any) -> Any:
        result = kind if gives_lanes else kind.dtype
        return result(kind), lambda _context, builder, _signature, args: emit(builder, kind, args[0])

    return intrinsic(function)


def _greatest(builder: Any, _kind: _Lanes, vector: Any) -> Any:
    return _call(builder, "vector.reduce.fmax", vector.type.element, vector, fastmath=("nnan",))


greatest = _unary(_greatest, gives_lanes=False)  # of floats, none of which is NaN
# Each number moves one lane, and a zero comes in.
shifted_up = _unary(lambda builder, kind, each: _shuffled(builder, each, [kind.count, *range(kind.count - 1)]), True)
shifted_down = _unary(lambda builder, kind, each: _shuffled(builder, each, range(1, kind.count + 1)), True)


def _define(function: Any, emit: Callable[..., Any], operands: int = 2, gives_set: bool = False) -> None:
    """Let an operator or a built-in function take lanes."""

    class Typing(AbstractTemplate):  # type: ignore[misc]
        def generic(self, args: Any, _keywords: Any) -> Any:
            if len(args) != operands or not isinstance(args[0], _Lanes):
                return None
            fits = all(each == args[0] or isinstance(each, types.Number) for each in args)
            return (types.int64 if gives_set else args[0])(*args) if fits else None

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = signature.args[0]
        vectors = [_as_lanes(context, builder, *each, kind) for each in zip(args, signature.args, strict=True)]
        result = emit(builder, kind, *vectors)
        return builder.zext(builder.bitcast(result, ir.IntType(kind.count)), _WORD) if gives_set else result

    infer_global(function)(Typing)
    lower_builtin(function, _Lanes, *[types.Any] * (operands - 1))(lower)


def _instruction(name: str) -> Callable[..., Any]:
    return lambda builder, kind, one, other: getattr(builder, "f" * kind.is_float + name)(one, other)


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, kind, *both: (builder.fcmp_ordered if kind.is_float else builder.icmp_signed)(sign, *both)


def _choice(sign: str) -> Callable[..., Any]:
    return lambda builder, kind, *both: builder.select(_comparison(sign)(builder, kind, *both), *both)


def _magnitude(builder: Any, kind: _Lanes, vector: Any) -> Any:
    if kind.is_float:
        return _call(builder, "fabs", vector.type, vector)
    return _call(builder, "abs", vector.type, vector, cgutils.false_bit)


for _name in ("add", "sub", "mul", "and_", "or_"):
    _define(getattr(operator, _name), _instruction(_name))
_define(operator.lshift, _instruction("shl"))
_define(operator.rshift, _instruction("lshr"))
for _function, _sign in ((operator.eq, "=="), (operator.ne, "!="), (operator.gt, ">")):
    _define(_function, _comparison(_sign), gives_set=True)
_define(max, _choice(">"))
_define(min, _choice("<"))
_define(abs, _magnitude, operands=1)
