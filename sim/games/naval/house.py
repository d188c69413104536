"""Our house rules, which give a side a reason to come out: the strait, and the verdict after a quiet spell.

Both read public facts alone. Any piece counts in the strait, since to count only ships would show which are ships.
"""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.naval.bits import size_of
from ballast.sim.games.naval.grid import COLUMN, ROW
from ballast.sim.protocol import NOBODY


@inlined
def has_house_rules(rules: Record) -> bool:
    return bool(rules.house)


@inlined
def is_in_strait(rules: Record, cell: int) -> bool:
    return bool(rules.strait[ROW[cell]] >> COLUMN[cell] & 1)


@kernel
def pieces_in_strait(fleet: Record, rules: Record) -> int:
    count = 0
    for row in range((rules.height - 1) // 2, rules.height // 2 + 1):
        count += size_of(fleet.rows[row] & rules.strait[row])
    return count


@inlined
def holder(public: Record) -> int:
    """The side that holds the strait, or NOBODY."""
    return 0 if public.fleets[0].held > 0 else 1 if public.fleets[1].held > 0 else NOBODY


@kernel
def hold_strait(public: Record, rules: Record) -> bool:
    """Count a turn for the side that holds the strait, and say whether it has now held it long enough."""
    for side in range(2):
        fleet = public.fleets[side]
        own, enemy = pieces_in_strait(fleet, rules), pieces_in_strait(public.fleets[1 - side], rules)
        holds = own > enemy or (own == enemy and own > 0 and fleet.held > 0)
        fleet.held = fleet.held + 1 if holds else 0
        public.paused += holds and public.status.turns > public.last_loss
    return bool(max(public.fleets[0].held, public.fleets[1].held) >= rules.strait_turns)


@inlined
def quiet_spell(public: Record) -> int:
    """The turns since the last loss. A hold only pauses the count, or stepping in and out could stall a game."""
    return int(public.status.turns - public.last_loss - public.paused)


@kernel
def favourite(public: Record) -> int:
    """The side that a verdict would go to. There is always one, so the other never gains by waiting."""
    lead = public.fleets[0].strength - public.fleets[1].strength
    if lead != 0:
        return 0 if lead > 0 else 1
    return int(public.last_striker if public.last_loss > 0 else 1 - public.status.first)


@kernel
def countdown(public: Record, rules: Record) -> tuple[int, float]:
    """The side that wins by a house rule if nothing changes, or NOBODY, and the share of the wait that is over."""
    side = holder(public)
    if side != NOBODY:
        return side, public.fleets[side].held / rules.strait_turns
    if rules.verdict_turns > 0:
        return favourite(public), quiet_spell(public) / rules.verdict_turns
    return NOBODY, 0.0


@kernel
def with_countdown(public: Record, rules: Record, side: int, share: float) -> float:
    """Draw a side's share of anything towards 1 or 0 as a countdown runs out. Early on it is easily stopped."""
    winner, over = countdown(public, rules)
    return share + ((winner == side) - share) * (over * over) * (over * over)
