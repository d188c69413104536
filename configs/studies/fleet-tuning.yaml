# Which powers and fleet? By default one more submarine is worth far more than one more battleship. The aim is to
# turn that round, with torpedoes that still count, squadrons that still form, and the same 37 pieces in the box.
title: Which powers and fleet?
kind: tune
game: naval
vary:
  pieces.battleship.power: [19, 27, 37, 55]
  pieces.cruiser.power: [13, 18, 25]
  pieces.destroyer.power: [9, 12, 17]
  pieces.battleship.count: 2..3
  pieces.cruiser.count: 3..5
  pieces.guard.count: 4..10
  pieces.torpedo_boat.count: 1..4
  pieces.submarine.count: 1..3
  pieces.submarine.torpedoes: 1..2
constraints:
  - descending: [pieces.battleship.power, pieces.cruiser.power, pieces.destroyer.power]
  - sum: [pieces.battleship.count, pieces.cruiser.count, pieces.guard.count, pieces.torpedo_boat.count,
          pieces.submarine.count]
    equals: 19
targets:
  worth.battleship: 8%..20%
  worth.submarine: 0%..10%
  kill_share.torpedo: 10%..25%
  squadrons.count: 2.5..
trials: 80
games: 4000
