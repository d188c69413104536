"""The LLVM code for the look-ups that make up most of this project's kernels.

Numba's own takes an array apart on the stack for each, which is slow to write out and slow to optimise away.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.lowering import Lower
from numba.np.arrayobj import load_item, store_item


class OwnLower(Lower):  # type: ignore[misc]
    def lower_expr(self, kind: Any, expression: Any) -> Any:
        if expression.op == "getattr" and isinstance(kind, types.NestedArray):
            owner = self.typeof(expression.value.name)
            if isinstance(owner, types.Record):
                return self._array_in(self.loadvar(expression.value.name), owner.offset(expression.attr), kind)
        return super().lower_expr(kind, expression)

    def lower_getitem(self, kind: Any, expression: Any, array: Any, index: Any, signature: Any) -> Any:
        signature = _unsigned_index(signature)
        if not (item := self._item(array, index, signature)):
            return super().lower_getitem(kind, expression, array, index, signature)
        value = load_item(self.context, self.builder, signature.args[0], item)
        return self.context.cast(self.builder, value, signature.return_type, kind)

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        signature = _unsigned_index(signature)
        if not (item := self._item(array, index, signature)):
            return super().lower_setitem(array, index, value, signature)
        kind, _, given = signature.args
        stored = self.context.cast(self.builder, self._cast_var(value, given), given, kind.dtype)
        return store_item(self.context, self.builder, kind, stored, item)

    def _array_in(self, record: Any, offset: int, kind: Any) -> Any:
        """All but its address is known from its type."""
        model, item = self.context.data_model_manager[kind], self.context.get_data_type(kind.dtype)
        known = {"nitems": kind.nitems, "itemsize": kind.size, "shape": kind.shape, "strides": kind.strides}
        whole = model.get_value_type()
        array = ir.Constant(whole, [known.get(field) for field in model._fields])
        data = cgutils.get_record_member(self.builder, record, offset, item)
        return self.builder.insert_value(array, data, model.get_field_position("data"))

    def _item(self, array: Any, index: Any, signature: Any) -> Any:
        """The address of a single item, or None for a look-up of any other sort or one that is to be checked."""
        (kind, index_kind, *_), builder = signature.args, self.builder
        axes = index_kind.types if isinstance(index_kind, types.BaseTuple) else (index_kind,)
        is_plain = isinstance(kind, types.Array) and kind.layout == "C" and axes == (types.uintp,) * kind.ndim
        if self.context.enable_boundscheck or not is_plain:
            return None
        field, value = self.context.data_model_manager[kind].get_field_position, self._cast_var(array, kind)
        places = self._cast_var(index, index_kind)
        position, *inner = cgutils.unpack_tuple(builder, places) if index_kind != types.uintp else (places,)
        for axis, place in enumerate(inner, 1):
            length = builder.extract_value(value, [field("shape"), axis])
            position = builder.add(builder.mul(position, length), place)
        return builder.gep(builder.extract_value(value, field("data")), [position])


def _unsigned_index(signature: Any) -> Any:
    """Spare every look-up the test for a negative index. With bounds checks on, such an index is an error."""
    array, index, *value = signature.args
    return signature.replace(args=(array, _unsigned(index), *value)) if isinstance(array, types.Array) else signature


def _unsigned(index: Any) -> Any:
    if isinstance(index, types.BaseTuple):
        return types.BaseTuple.from_types([_unsigned(each) for each in index])
    return types.uintp if isinstance(index, types.Integer) else index
