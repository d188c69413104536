# Powers matter only at the steps where one more ship is needed to beat another.
# A battleship of 19 falls to two destroyers, of 27 to three, and of 37 stands up to two cruisers.
title: Piece powers
game: naval
vary:
  pieces.battleship.power: [19, 27, 37]
  pieces.cruiser.power: [13, 18]
games: 2000
