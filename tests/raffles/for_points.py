from tests.raffles import points, roster

ROSTER = roster("for-points", points=points, scored_by="points")
