# What the study school-break recommends: 25 pieces a side on a grid of ten by ten, and our house rule of the strait.
# At 10 seconds a turn, a game takes 20 to 30 minutes on average, not counting the set-up.
board: {width: 10, height: 10, home_rows: 3}
pieces:
  mine: {count: 4}
  battleship: {count: 1}
  cruiser: {count: 3}
  destroyer: {count: 4}
  guard: {count: 4}
  torpedo_boat: {count: 3}
  minesweeper: {count: 3}
  submarine: {count: 2}
house: {strait_turns: 80}
