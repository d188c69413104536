# Does waiting behind mines beat attacking? The turtle meets every bot that sails out.
title: Waiting against attacking
kind: tournament
game: naval
bots: [turtle, heuristic, ambusher, admiral, rusher]
games: 2000
