# Who may add their powers in a fight, and from how far away?
title: Squadron rules
game: naval
vary:
  squadron.summing: [none, same_type, mixed]
  squadron.reach: [neighbours, chain]
games: 2000
