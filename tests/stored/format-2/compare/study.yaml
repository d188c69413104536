kind: compare
game: partial-turn
seats: rotate
games: 8
seed: 1
second_opinion: auto
bots: [rusher]
change: {units: 1}
rules:
  first: null
  map: |
    .....2..
    .^......
    ...^.#..
    .#....^.
    ...#..~~
    ^......^
    ~~..#...
    .^....#.
    ..#.^...
    ......^.
    ..1.....
  units: 2
  deck:
    size: 20
    move: null
    left: null
    right: null
    fire: null
    cards: {}
  values:
    move: [3]
    left: [1]
    right: [1]
  hand: {opening: 5, limit: 5, first_player: null}
  turn: {min_cards: 1, max_cards: 3, draw: 2}
  bonus: {cards: 3, extends_turn: true}
  reinforcements: false
  shot: {range: null}
  limits: {turns: 30}
  sides: {}
