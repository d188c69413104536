# Which fleet fits a school break, on a grid of ten by ten? With no keys to vary, the game offers its own: fleets of
# several sizes, the home rows, and the turns for which the strait must be held. Every bot of the panel has to fit.
title: Which fleet fits a school break?
kind: tune
game: naval
rules:
  board: {width: 10, height: 10}
pace: 10
targets:
  minutes: 20..30
