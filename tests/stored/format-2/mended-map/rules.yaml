# The nearest rules found. They are NOT shown to meet every target.
first: null
map: |
  .2....^..
  ...#.....
  .~~...#..
  .~~~...^.
  ....^..~.
  .#.....~~
  ...^^....
  .....#...
  ..#....1.
units: 2
deck:
  size: 40
  move: null
  left: null
  right: null
  fire: null
  uturn: 0
  shield: 0
  cards: {}
values:
  move: [1, 2, 3, 4, 5]
  left: [2, 1, 3]
  right: [2, 1, 3]
hand: {opening: 5, limit: 5, first_player: null}
turn: {min_cards: 1, max_cards: 3, draw: 2}
bonus: {cards: 3, extends_turn: true}
reinforcements: false
shot: {range: null}
limits: {turns: 400}
house: {hill: null, hill_size: null, passes: null}
sides: {}
