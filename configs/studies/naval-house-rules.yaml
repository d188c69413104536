# Which is the smallest house rule that makes good players come out? Games must end, most of them at sea and not by a
# verdict, and last long enough for the fleets to meet.
title: Which house rule for the naval game?
kind: tune
game: naval
bots: ["trained:trainings=1"]
vary:
  house.strait_turns: [none, 100, 160]
  house.quiet_turns: [none, 150]
targets:
  unfinished_rate: ..5%
  ending.verdict: ..40%
  turns_median: 200..1000
games: 1000
