"""What is compiled into users' kernels, as machine code can be neither interrupted nor asked where it is.

Each `while` loop glances at a clock as it goes round. That costs one comparison, and only when the clock has moved does
the loop call Python, which may raise an error in it. A division by zero and an endless recursion are errors that know
their lines.
"""

import ctypes
from functools import partial
from typing import Any

from llvmlite import binding, ir
from numba.core import cgutils
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.callconv import PythonErrorModel
from numba.core.ir import Yield
from numba.core.lowering import Lower

from ballast.sim.compile.guards import CLOCK, Loop, still_going

_SYMBOL, _WHOLE = "ballast_clock", ir.IntType(64)
binding.add_symbol(_SYMBOL, CLOCK.ctypes.data)  # by name, as cached code cannot hold an address

MOST_DEPTH = 5000  # of a kernel's calls of itself

_DEPTH = "ballast_depth"  # Python's store of one value for each thread, which needs no lock
_key = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThread_tss_alloc", ctypes.pythonapi))()
ctypes.pythonapi.PyThread_tss_create(ctypes.c_void_p(_key))
binding.add_symbol(_DEPTH, _key)


def read_clock(builder: Any) -> Any:
    clock = builder.module.globals.get(_SYMBOL) or ir.GlobalVariable(builder.module, _WHOLE, _SYMBOL)
    return builder.load_atomic(clock, "monotonic", 8)


def call_listener(context: Any, builder: Any, loop: Loop | None, began: Any) -> None:
    python = context.get_python_api(builder)
    lock = python.gil_ensure()
    time = python.long_from_longlong(began)
    function = python.unserialize(python.serialize_object(partial(still_going, loop)))
    with builder.if_then(cgutils.is_not_null(builder, function)):  # a Ctrl-C may land in the unpickling
        python.decref(python.call_function_objargs(function, [time]))
    python.decref(function)
    python.decref(time)
    has_failed = cgutils.is_not_null(builder, python.err_occurred())
    python.gil_release(lock)
    with builder.if_then(has_failed):
        context.call_conv.return_exc(builder)


class GuardedLower(Lower):  # type: ignore[misc]
    def pre_lower(self) -> None:
        super().pre_lower()
        self.context: Any = self.context.subtarget(error_model=_Located(self))
        self._entries: list[tuple[Any, Any]] = []  # a block that leads into a loop, and the loop's two times
        self._heads: dict[int, tuple[Loop, Any]] = {}
        for loop in compute_cfg_from_blocks(self.blocks).loops().values():
            head = self.blocks[loop.header]
            values = (getattr(each, "value", None) for label in loop.body for each in self.blocks[label].body)
            # A `for` loop ends by itself, and one that yields would lose its times, which are on the stack.
            if not (any(head.find_exprs("iternext")) or any(isinstance(value, Yield) for value in values)):
                times = [cgutils.alloca_once(self.builder, _WHOLE) for _ in ("began", "last seen")]
                line = min(each.loc.line for label in loop.body for each in self.blocks[label].body[-1:])
                self._heads[id(head)] = (head.loc.filename, self.func_ir.func_id.func_name, line), times
                self._entries += [(self.blocks[label], times) for label in loop.entries]

    def pre_block(self, block: Any) -> None:
        super().pre_block(block)
        if id(block) in self._heads:
            (loop, (began, seen)), now = self._heads[id(block)], read_clock(self.builder)
            with cgutils.if_unlikely(self.builder, self.builder.icmp_signed("!=", now, self.builder.load(seen))):
                self.builder.store(now, seen)
                call_listener(self.context, self.builder, loop, self.builder.load(began))

    def lower_inst(self, instruction: Any) -> None:
        for time in (time for block, times in self._entries if block.terminator is instruction for time in times):
            self.builder.store(read_clock(self.builder), time)
        super().lower_inst(instruction)

    def _lower_call_RecursiveCall(self, kind: Any, expression: Any, signature: Any) -> Any:
        """Left alone, a recursion with no end would hang as a loop or overflow the stack."""
        builder, module = self.builder, self.builder.module
        key = module.globals.get(_DEPTH) or ir.GlobalVariable(module, _WHOLE, _DEPTH)
        read = cgutils.get_or_insert_function(module, ir.FunctionType(_WHOLE, [key.type]), "PyThread_tss_get")
        write = cgutils.get_or_insert_function(
            module, ir.FunctionType(ir.IntType(32), [key.type, _WHOLE]), "PyThread_tss_set"
        )
        depth = builder.call(read, [key])
        with cgutils.if_unlikely(builder, builder.icmp_signed(">=", depth, _WHOLE(MOST_DEPTH))):
            builder.call(write, [key, _WHOLE(0)])
            self.return_exception(RecursionError, (f"the calls go more than {MOST_DEPTH:,} deep",), loc=self.loc)
        builder.call(write, [key, builder.add(depth, _WHOLE(1))])
        result = super()._lower_call_RecursiveCall(kind, expression, signature)
        builder.call(write, [key, depth])
        return result


class _Located(PythonErrorModel):  # type: ignore[misc]
    def __init__(self, lower: GuardedLower) -> None:
        super().__init__(lower.call_conv)
        self._lower = lower

    def fp_zero_division(self, builder: Any, exc_args: Any = None, loc: Any = None) -> bool:
        """Numba's own helpers are shared between kernels, so they get no line."""
        place = self._lower.loc if builder is self._lower.builder else None
        name = self._lower.func_ir.func_id.func_name
        self.call_conv.return_user_exc(builder, ZeroDivisionError, exc_args, loc=place, func_name=name)
        return True
