"""How Numba is bent for this project's kernels. It leans on Numba's internals, which pins its version.

Left alone, Numba optimises every helper, gives it a Python wrapper and turns it into machine code, and then does the
same again in each kernel above it. Here a kernel that another calls is only a *part*: plain LLVM code that is linked
into the kernel that Python calls, and optimised once, there.
"""

import gc
from typing import Any

from numba import types
from numba.core import compiler, errors, typing
from numba.core.compiler_machinery import register_pass
from numba.core.registry import CPUDispatcher
from numba.core.typed_passes import NativeLowering

from ballast.sim.compile.guarded import GuardedLower
from ballast.sim.compile.pipeline import OwnPipeline, Part


class Kernel(CPUDispatcher):  # type: ignore[misc]
    """A kernel in a user's file. It is Numba's own with `guards`, and takes every small whole number as an int64.

    Numba would otherwise compile it again for each width, literal and enum.
    """

    def __init__(self, py_func: Any, targetoptions: dict[str, Any]) -> None:
        options = targetoptions | {"error_model": "python"}
        super().__init__(py_func, targetoptions=options, pipeline_class=_GuardedPipeline)

    def get_call_template(self, args: Any, kws: Any) -> Any:
        try:
            return super().get_call_template(tuple(map(_widened, args)), kws)
        except errors.TypingError as error:
            place = getattr(error, "loc", None)
            if place and 'File "' not in str(error):  # of an undefined name, which would be blamed on the caller
                error.patch_message(f'{error}\nFile "{place.filename}", line {place.line}')
            raise


class OwnKernel(CPUDispatcher):  # type: ignore[misc]
    """One of this project's. It never recurses, prints, divides by zero or counts an index from the end."""

    def __init__(self, py_func: Any, targetoptions: dict[str, Any]) -> None:
        super().__init__(py_func, targetoptions=targetoptions | {"error_model": "numpy"}, pipeline_class=OwnPipeline)
        self._parts: dict[Any, Any] = {}

    def compile(self, signature: Any) -> Any:
        """The compiler makes millions of objects and little garbage, so collecting is put off until it is done."""
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile(signature)
        finally:
            if was_collecting:
                gc.enable()

    def get_call_template(self, args: Any, kws: Any) -> Any:
        pysig, args = self._compiler.fold_argument_types(tuple(map(_widened, args)), kws)
        if args not in self._parts:
            self._parts[args] = self._compile_part(args)
        name = self.py_func.__name__
        return typing.make_concrete_template(name, name, [self._parts[args].signature]), pysig, args, {}

    def get_overload(self, args: Any) -> Any:
        """The key under which a caller finds the code."""
        return self._parts[tuple(args)].fndesc

    def _compile_part(self, args: Any) -> Any:
        flags = self.targetdescr.options.parse_as_flags(compiler.Flags(), self.targetoptions)
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        library = Part(self.targetctx.codegen(), self.py_func.__qualname__)
        part = OwnPipeline(self.typingctx, self.targetctx, library, args, None, flags, {}).compile_extra(self.py_func)
        self.targetctx.insert_user_function(part.fndesc, part.fndesc, [library])
        return part


def _widened(kind: Any) -> Any:
    if isinstance(kind, types.Literal):
        kind = kind.literal_type
    return types.int64 if isinstance(kind, types.Integer | types.IntEnumMember) and kind != types.uint64 else kind


@register_pass(mutates_CFG=True, analysis_only=False)
class _GuardedLowering(NativeLowering):  # type: ignore[misc]
    _name = "ballast_guarded_lowering"
    lowering_class = GuardedLower


class _GuardedPipeline(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.passes = [(_GuardedLowering if each is NativeLowering else each, about) for each, about in passes.passes]
        passes.finalize()
        return [passes]
