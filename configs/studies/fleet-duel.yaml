# How many cruisers match three battleships? Side 1 has the battleships and side 2 the cruisers.
# The rest of both fleets is as usual, and the report gives the point at which the score is even.
title: Three battleships against cruisers
game: naval
rules:
  sides.1.pieces.battleship.count: 3
  sides.1.pieces.cruiser.count: 0
  sides.2.pieces.battleship.count: 0
vary:
  sides.2.pieces.cruiser.count: 1..8
games: 2000
