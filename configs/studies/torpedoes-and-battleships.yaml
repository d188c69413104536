# Do torpedoes make battleships pointless? Side 1 gets one ship more, in fleets with torpedoes and without.
title: Torpedoes and battleships
game: naval
variants:
  one more battleship: {sides.1.pieces.battleship.count: 3}
  one more submarine: {sides.1.pieces.submarine.count: 4}
vary:
  pieces.submarine.torpedoes: [2, 0]
  pieces.torpedo_boat.torpedoes: [1, 0]
together: [pieces.submarine.torpedoes, pieces.torpedo_boat.torpedoes]
games: 6000
