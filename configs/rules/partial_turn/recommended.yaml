# What the study deck-tuning recommends: 40 cards with few fire cards, and no move of five.
deck: {move: 14, left: 11, right: 11, fire: 4}
values:
  move: [1, 2, 3, 4]
