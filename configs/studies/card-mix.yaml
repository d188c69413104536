# How many of the 40 cards should be fire cards? The other types share what is left equally.
title: Card mix
game: partial-turn
vary:
  deck.fire: 4..16:3
games: 2000
