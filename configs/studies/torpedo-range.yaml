# Should a torpedo run 3 cells or 4? The ends of the range show the trend.
title: Torpedo range
game: naval
vary:
  torpedo.range: 2..5
games: 2000
