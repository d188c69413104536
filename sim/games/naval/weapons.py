"""What mines, exploding ships, torpedoes, missiles and flights do."""

from ballast.sim.compile.jit import kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.naval.grid import STRIDE
from ballast.sim.games.naval.pieces import is_armed, narrow, remove, show
from ballast.sim.games.naval.state import EMPTY, FIRST_SHIP, FORT, MINE, Cause, Weapon, has, only, strike_off
from ballast.sim.protocol import note_kill


@kernel
def strike_mine(state: Record, rules: Record, side: int, asker: int, mine: int, tally: Record) -> None:
    remove(state, rules, 1 - side, mine, Cause.MINE, tally)
    if has(rules.sweepers, state.private[side].kind[asker]):
        narrow(state.public.fleets[side], asker, rules.sweepers)
        tally.counts.mines_swept += 1
        note_kill(tally, side)
    else:
        remove(state, rules, side, asker, Cause.MINE, tally)
        tally.counts.kills[MINE] += 1


@kernel
def explode(state: Record, rules: Record, side: int, asker: int, asked: int, tally: Record) -> None:
    remove(state, rules, 1 - side, asked, Cause.EXPLOSION, tally)
    remove(state, rules, side, asker, Cause.EXPLOSION, tally)
    tally.counts.kills[state.private[1 - side].kind[asked]] += 1
    tally.counts.kills[state.private[side].kind[asker]] += 1


@kernel
def spend(state: Record, rules: Record, side: int, piece: int, weapon: int, tally: Record) -> None:
    """Use up one shot. The ship is then known to have carried at least as many as it has been seen to use."""
    fleet = state.public.fleets[side]
    fleet.spent[piece, weapon] += 1
    carriers = 0
    for kind in range(rules.kind_count):
        carriers |= only(kind) if rules.stock[kind, weapon] >= fleet.spent[piece, weapon] else 0
    narrow(fleet, piece, carriers)
    fleet.news += 1
    if not is_armed(fleet, state.private[side], rules, piece):
        strike_off(state.private[side].armed, piece)
    tally.counts.used[weapon] += 1


@kernel
def fire(state: Record, rules: Record, side: int, ship: int, target: int, tally: Record) -> None:
    spend(state, rules, side, ship, Weapon.TORPEDO, tally)
    piece = state.public.sea.piece[target]
    kind = state.private[1 - side].kind[piece]
    survivors = rules.armoured | (only(FORT) if rules.torpedo_sinks_mines else only(FORT) | only(MINE))
    if has(survivors, kind):
        narrow(state.public.fleets[1 - side], piece, survivors)
        tally.counts.torpedoes_withstood += kind >= FIRST_SHIP
    else:
        remove(state, rules, 1 - side, piece, Cause.TORPEDO, tally)
        tally.counts.kills[state.private[side].kind[ship]] += kind >= FIRST_SHIP
        note_kill(tally, side)


@kernel
def launch(state: Record, rules: Record, side: int, ship: int, target: int, tally: Record) -> None:
    spend(state, rules, side, ship, Weapon.MISSILE, tally)
    sea, radius = state.public.sea, rules.blast_radius
    hit_friend = hit_enemy = False
    for rows in range(-radius, radius + 1):
        for columns in range(-radius, radius + 1):
            cell = target + rows * STRIDE + columns
            owner, piece = sea.owner[cell], sea.piece[cell]
            if owner >= EMPTY:
                continue
            kind = state.private[owner].kind[piece]
            if kind == FORT and not rules.missile_destroys_fort:
                show(state, owner, piece)
                continue
            remove(state, rules, owner, piece, Cause.MISSILE, tally)
            tally.counts.kills[state.private[side].kind[ship]] += owner != side and kind >= FIRST_SHIP
            hit_friend |= owner == side
            hit_enemy |= owner != side
    if hit_enemy and not hit_friend:
        note_kill(tally, side)


@kernel
def scout(state: Record, rules: Record, side: int, ship: int, target: int, tally: Record) -> None:
    spend(state, rules, side, ship, Weapon.FLIGHT, tally)
    show(state, 1 - side, state.public.sea.piece[target])
