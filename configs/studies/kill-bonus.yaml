# Does the kill bonus snowball? If so, a larger one should make the first kill decide more games.
title: The kill bonus
game: partial-turn
vary:
  bonus.cards: [0, 1, 3, 5]
metric: first_blood_score
second_opinion: casual
games: 12000
