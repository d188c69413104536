# Which is the smallest house rule that makes good players come out? Games must end, most of them on the board and not
# with the deck, and be neither a sprint nor a siege.
title: Which house rule for Partial Turn?
kind: tune
game: partial-turn
bots: ["trained:trainings=1"]
vary:
  house.hill: [none, 10, 20]
  house.passes: [none, 2, 3]
targets:
  unfinished_rate: ..5%
  ending.deck: ..40%
  turns_median: 15..60
games: 2000
