"""A public kernel is made only when it is used, and serves a user's code as Numba's own object would."""

import pickle

import numba

import ballast
from ballast.sim.streams import new_stream

DRAW = ballast.layout(drawn=int)


def test_a_kernel_and_an_intrinsic_can_be_pickled():
    below, copy_record = pickle.loads(pickle.dumps((ballast.below, ballast.copy_record)))
    assert below(new_stream(1), 1000) == ballast.below(new_stream(1), 1000)
    assert copy_record.__name__ == "copy_record"


def test_a_function_under_numbas_own_decorator_can_call_them_and_be_handed_one():
    @numba.njit
    def draw_twice(draw, stream, first, second):
        first.drawn = draw(stream, 1000)
        ballast.copy_record(second, first)
        second.drawn += ballast.below(stream, 1000)

    first, second, stream = ballast.new_record(DRAW), ballast.new_record(DRAW), new_stream(1)
    draw_twice(ballast.below, new_stream(1), first, second)
    assert [first.drawn, second.drawn - first.drawn] == [ballast.below(stream, 1000) for _ in range(2)]
