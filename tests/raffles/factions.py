from tests.raffles import FactionRules, points, roster, start_with_factions

ROSTER = roster("factions", rules=FactionRules, start=start_with_factions, points=points)
