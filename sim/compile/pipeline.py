"""The steps from one of this project's kernels to machine code: Numba's own, without those that they never need.

These kernels have no closure, `with` block, generator or expression of whole arrays, and hold nothing to be freed.
"""

from functools import cache
from typing import Any

from llvmlite.binding import Linkage, set_option
from numba import types
from numba.core import compiler, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_machinery import PassManager, register_pass

from ballast.sim.compile.lowering import OwnLower

# Numba spells out the arguments' types at every step, for messages that it seldom prints, and a state's type is long.
types.Record.__repr__ = cache(types.Record.__repr__)
# A game's loops are short. Unrolled for a length that is not known, they take longer to compile and play no faster.
set_option("ballast", "-unroll-runtime=false")


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        """Numba sets up the optimiser for every function that is so much as named."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)


class Part(_Library):
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Whole(_Library):
    def _optimize_final_module(self) -> None:
        """Once its parts are its own, LLVM may reshape them, down to the arguments that they take.

        So they lose their names too. The loader knows even internal code by name, and would link a user's kernel that
        is loaded later to the reshaped copy of its helper.
        """
        for function in self._final_module.functions:
            if function.linkage == Linkage.linkonce_odr:
                function.linkage, function.name = Linkage.internal, f"{function.name}.part"
        super()._optimize_final_module()


class _Typing:
    """Numba's typing context, which remembers what a built-in gives for its arguments. Numba would ask each time."""

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def resolve_function_type(self, function: Any, args: Any, kws: Any) -> Any:
        if kws or isinstance(function, types.Dispatcher):
            return self._context.resolve_function_type(function, args, kws)
        return _signature(self._context, function, tuple(args))


@cache
def _signature(context: Any, function: Any, args: Any) -> Any:
    return context.resolve_function_type(function, args, {})


@register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "ballast_lowering"
    lowering_class = OwnLower


class _Steps(PassManager):  # type: ignore[misc]
    def _runPass(self, _index: int, step: Any, state: Any) -> None:
        """Without the timers and events, or a new analysis of the code after each step."""
        step.analysis = self._analysis
        step.run_pass(state)


class OwnPipeline(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        state, steps = self.state, _Steps("nopython")
        state.typingctx = _Typing(state.typingctx)
        if state.library is None:
            state.library = _Whole(state.targetctx.codegen(), state.func_id.func_qualname)
            state.library.enable_object_caching()
        for step in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.RewriteSemanticConstants,
            untyped_passes.DeadBranchPrune,
            untyped_passes.GenericRewrites,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            _Lowering,
            typed_passes.NoPythonBackend,
        ):
            steps.add_pass(step, step.name())
        steps.finalize()
        return [steps]
