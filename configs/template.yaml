# A study. Play it with: ballast run THIS-FILE
title: Torpedo range against squadron rules
game: naval            # or partial-turn
kind: sweep            # or tournament, compare, audit, tune, setups

# Rules that differ from the defaults. `ballast rules naval` lists every key.
rules:
  pieces.battleship.count: 3

# Values to try: a list, or a range such as 4..16 or 4..16:2. Several keys make a grid.
vary:
  torpedo.range: [3, 4]
  squadron.summing: [mixed, same_type]

bots: [heuristic]      # one for all sides, or one for each; see `ballast bots naval`
games: 2000            # for each variant: about ±2 points on a score
seed: 1                # the same seed gives the same results

# What balanced means to you. `ballast metrics naval` lists what can be measured.
# targets:
#   first_player_score: 47%..53%
#   turns: ..400

# pace: 10             # a person's seconds for a turn, to give lengths in minutes
# precision: 1%        # play each variant until its headline is known this well
# second_opinion: casual   # play it all again with a bot of another strength
