# Which 40 cards should be printed? The aim is a fair start, a game of about two dozen turns, fewer dead cards in
# hand, a first kill that does not settle everything, and a clear reward for skill.
title: Which 40 cards?
kind: tune
game: partial-turn
vary:
  deck.fire: 3..14
  deck.move: 8..22
  deck.left: 5..12
  deck.right: 5..12
  values.move: [[1, 2, 3, 4, 5], [1, 2, 3, 4], [2, 3, 4]]
constraints:
  - {sum: [deck.move, deck.left, deck.right, deck.fire], equals: 40}
  - {equal: [deck.left, deck.right]}
targets:
  first_player_score: 47%..53%
  turns: 20..28
  cards.discarded: ..25%
  first_blood_score: ..76%
  skill: 80%..
trials: 300
games: 24000
