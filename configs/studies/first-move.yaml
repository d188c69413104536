# How much is moving first worth, and does a smaller opening hand for the starter even it?
title: Moving first
game: partial-turn
vary:
  map: [proving-ground, open-base]
  hand.first_player: 3..5
metric: first_player_score
games: 32000
