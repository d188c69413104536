"""Other simulators' rates, each from about `span` seconds of random play."""

import time
from collections.abc import Callable

import pyspiel


def openspiel(name: str, span: float) -> tuple[float, float]:
    """Moves and games a second, with its C++ bots playing whole games in each call."""
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(2)]
    began, moves, games = time.perf_counter(), 0, 0
    while (spent := time.perf_counter() - began) < span:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, games)
        moves, games = moves + state.move_number(), games + 1
    return moves / spent, games / spent


def pgx_connect_four(span: float, batch: int = 1024) -> Callable[[], float]:
    """Games a second, in batches that are compiled whole by JAX. The compiling is done here, untimed."""
    import jax
    import pgx

    game = pgx.make("connect_four")

    def move(carried):
        state, key = carried
        key, used = jax.random.split(key)
        actions = jax.random.categorical(used, jax.numpy.log(state.legal_action_mask))
        return jax.vmap(game.step)(state, actions), key

    @jax.jit
    def play(key):
        start = jax.vmap(game.init)(jax.random.split(key, batch))
        return jax.lax.while_loop(lambda carried: ~carried[0].terminated.all(), move, (start, key))[0].rewards

    def rate() -> float:
        began, batches = time.perf_counter(), 0
        while (spent := time.perf_counter() - began) < span:
            play(jax.random.PRNGKey(batches)).block_until_ready()
            batches += 1
        return batches * batch / spent

    play(jax.random.PRNGKey(0)).block_until_ready()
    return rate
