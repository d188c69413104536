"""Squadrons: how strong a ship is with its neighbours, how strong an enemy may be, and when to join a fight."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, copy_record
from ballast.sim.games.naval.fights import anchors, who_sinks
from ballast.sim.games.naval.grid import DIRECTIONS, STEPS, forward
from ballast.sim.games.naval.state import Phase, Verb, enrol, has, is_enrolled, only
from ballast.sim.protocol import target_of, verb_of
from ballast.strategies.naval.mind import NO_PIECE

_MOST_RECRUITS = 7  # it looks no further along a chain


@inlined
def berth(mind: Record, public: Record, piece: int) -> int:
    """Where one of its own pieces stands, after the move being weighed."""
    return int(mind.moved_to if piece == mind.moved else public.fleets[mind.side].cell[piece])


@inlined
def friend_on(mind: Record, public: Record, cell: int) -> int:
    """Its own piece on a cell after the move being weighed, or NO_PIECE."""
    if cell == mind.moved_to:
        return int(mind.moved)
    if public.sea.owner[cell] != mind.side or public.sea.piece[cell] == mind.moved:
        return NO_PIECE
    return int(public.sea.piece[cell])


@inlined
def mates_of(mind: Record, rules: Record, piece: int) -> int:
    """The kinds that would join this ship."""
    return 0 if has(mind.forbidden, Verb.JOIN) or rules.max_group == 1 else int(rules.mates[mind.ships[piece].kind])


@kernel
def recruit(mind: Record, public: Record, rules: Record, barred: int) -> int:
    """Add to `mind.group` the strongest ship that may join it and is of no barred kind. Return it, or NO_PIECE."""
    group, best, best_power = mind.group, NO_PIECE, -1
    mates = mates_of(mind, rules, group.pieces[0]) & ~barred
    for anchor in range(anchors(group, rules)):
        cell = berth(mind, public, group.pieces[anchor])
        for turn in range(DIRECTIONS):
            piece = friend_on(mind, public, cell + STEPS[(forward(mind.side) + turn) % DIRECTIONS])
            if piece != NO_PIECE and has(mates, mind.ships[piece].kind):
                power = rules.power[mind.ships[piece].kind]
                if power > best_power and not is_enrolled(group, piece):
                    best, best_power = piece, power
    if best != NO_PIECE:
        enrol(group, best)
    return best


@kernel
def power_with_mates(mind: Record, public: Record, rules: Record, piece: int, barred: int) -> int:
    power = int(rules.power[mind.ships[piece].kind])
    if mates_of(mind, rules, piece):
        mind.group.count = 0
        enrol(mind.group, piece)
        for _ in range(_MOST_RECRUITS):
            mate = recruit(mind, public, rules, barred)
            if mate == NO_PIECE:
                break
            power += rules.power[mind.ships[mate].kind]
    return power


@kernel
def chance_of_backing(mind: Record, public: Record, rules: Record, cell: int, kind: int, shortfall: int) -> float:
    """The chance that the neighbours of an enemy of this kind can add at least so much power."""
    none, one, two, three = 1.0, 0.0, 0.0, 0.0  # the chances of so many mates
    expected = power = 0.0
    for direction in range(DIRECTIONS):
        beside = cell + STEPS[direction]
        if public.sea.owner[beside] != 1 - mind.side:
            continue
        foe = mind.foes[public.sea.piece[beside]]
        profile = mind.profiles[foe.profile]
        alike = rules.mates[kind] == only(kind)
        chance = profile.odds[kind] if alike else profile.line
        chance = foe.ship * (chance + mind.weights.kinship * (1.0 - chance) * (profile.kinds & rules.mates[kind] != 0))
        expected += chance
        power += chance * (rules.power[kind] if alike else profile.line_power)
        three += two * chance
        two += (one - two) * chance
        one += (none - one) * chance
        none -= none * chance
    if power == 0:
        return 0.0
    needed, room = shortfall * expected / power - 1e-6, rules.max_group - 1
    return one * (needed <= 1 <= room) + two * (needed <= min(2, room)) + three * (needed <= min(3, room))


@kernel
def choose_join(mind: Record, public: Record, rules: Record, actions: Array) -> int:
    """Join if some larger group is expected to do better than the present one; else say `done`."""
    copy_record(mind.group, public.fleets[mind.side].group)
    power, stake = 0, 0.0
    for member in range(mind.group.count):
        ship = mind.ships[mind.group.pieces[member]]
        power += rules.power[ship.kind]
        stake += ship.worth * (member == 0 or rules.group_sinks)
    as_it_is, first = _prospects(mind, public, rules, power, stake), mind.group.count
    wanted, unmasking = NO_PIECE, 0.0
    for _ in range(_MOST_RECRUITS):
        mate = recruit(mind, public, rules, mind.prices.exploders * (public.phase == Phase.DEFENDER_GROUPS))
        if mate == NO_PIECE:
            break
        power += rules.power[mind.ships[mate].kind]
        stake += mind.ships[mate].worth * rules.group_sinks
        unmasking += 0.5 * mind.weights.curiosity * (not mind.ships[mate].shown)
        if _prospects(mind, public, rules, power, stake) - unmasking > as_it_is:
            wanted = mind.group.pieces[first]
            break
    for index in range(len(actions)):
        if verb_of(actions[index]) == Verb.JOIN and public.sea.piece[target_of(actions[index])] == wanted:
            return index
    return len(actions) - 1


@kernel
def _prospects(mind: Record, public: Record, rules: Record, power: int, stake: float) -> float:
    """What the present fight is expected to bring a group of this power, which stands to lose so much."""
    enemy = public.fleets[1 - mind.side]
    if public.phase == Phase.ATTACKER_GROUPS:
        defence, prize = 0, 0.0
        for member in range(enemy.group.count):
            piece = enemy.group.pieces[member]
            profile = mind.profiles[mind.foes[piece].profile]
            for kind in range(rules.kind_count):
                defence += rules.power[kind] * has(enemy.kinds[piece], kind)
            prize += (profile.worth + mind.foes[piece].arms) * (member == 0 or rules.group_sinks)
        lost, won = who_sinks(rules, power, defence)
        return float(prize * won - stake * lost)
    asker, gain = enemy.group.pieces[0], 0.0
    for rank in range(mind.prices.ship_kinds):
        kind = mind.prices.by_power[rank]
        chance = mind.profiles[mind.foes[asker].profile].odds[kind]
        if chance > 0:
            chance *= 0.25 + mind.prices.rank[kind]  # it is the strong that go asking
            won, lost = who_sinks(rules, rules.power[kind], power)
            backed = 0.0
            if rules.mates[kind] and rules.power[kind] <= power:
                backed = chance_of_backing(mind, public, rules, enemy.cell[asker], kind, power + 1 - rules.power[kind])
            gain += chance * ((1.0 - backed) * (mind.prices.worth[kind] * won - stake * lost) - backed * stake)
    return gain
