from tests.raffles import roster

ROSTER = roster("raffle")
