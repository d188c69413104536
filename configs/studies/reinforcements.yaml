# Should a fire card be able to bring a destroyed unit back?
title: Reinforcements
kind: compare
game: partial-turn
change:
  reinforcements: true
games: 16000
