# How many units suit each map, and is each map fair?
title: Maps and units
game: partial-turn
vary:
  map: [proving-ground, open-base, siege, three-way, crossroads]
  units: 1..4
games: 4320
