kind: setups
game: naval
games: 8
trials: 10
seed: 1
second_opinion: null
rules:
  first: null
  board: {width: 5, height: 7, home_rows: 2}
  map: null
  pieces:
    fort: {count: 1}
    mine: {count: 2}
    battleship: {count: 0, power: 27, speed: 1, torpedoes: 0, missiles: 0, flights: 0, squadron: true, sweeps: 
        false, tows: false, armour: false, explodes: false}
    cruiser: {count: 2, power: 18, speed: 1, torpedoes: 0, missiles: 0, flights: 0, squadron: true, sweeps: 
        false, tows: false, armour: false, explodes: false}
    destroyer: {count: 0, power: 12, speed: 1, torpedoes: 0, missiles: 0, flights: 0, squadron: true, sweeps: 
        false, tows: false, armour: false, explodes: false}
    guard: {count: 0, power: 8, speed: 1, torpedoes: 0, missiles: 0, flights: 0, squadron: true, sweeps: false,
      tows: false, armour: false, explodes: false}
    torpedo_boat: {count: 0, power: 5, speed: 2, torpedoes: 1, missiles: 0, flights: 0, squadron: false, 
        sweeps: false, tows: false, armour: false, explodes: false}
    minesweeper: {count: 1, power: 4, speed: 1, torpedoes: 0, missiles: 0, flights: 0, squadron: false, sweeps: 
        true, tows: false, armour: false, explodes: false}
    submarine: {count: 0, power: 3, speed: 1, torpedoes: 2, missiles: 0, flights: 0, squadron: false, sweeps: 
        false, tows: false, armour: false, explodes: false}
    nuclear_submarine: {count: 0, power: 3, speed: 1, torpedoes: 0, missiles: 1, flights: 0, squadron: false, 
        sweeps: false, tows: false, armour: false, explodes: false}
    minelayer: {count: 0, power: 3, speed: 1, torpedoes: 0, missiles: 0, flights: 0, squadron: false, sweeps: 
        false, tows: true, armour: false, explodes: false}
    carrier: {count: 0, power: 6, speed: 1, torpedoes: 0, missiles: 0, flights: 3, squadron: false, sweeps: 
        false, tows: false, armour: false, explodes: false}
  sides: {}
  squadron: {summing: same_type, reach: neighbours, max_size: 5}
  combat: {losses: group, tie: both, direction: any}
  turn: {move_and_attack: true}
  torpedo: {range: 4, sinks_mines: false}
  missile: {range: 4, radius: 1, destroys_fort: false}
  flight: {range: 6}
  limits: {turns: 3000, quiet_turns: 300}
  house: {quiet_turns: null, strait_turns: null, strait_width: 4}
files:
  mix.txt: |
    # As seen from your seat, front row first.
    # F fort, M mine, C cruiser, W minesweeper

    MCC..
    FMW..
  reply-to-single.txt: |
    # As seen from your seat, front row first.
    # F fort, M mine, C cruiser, W minesweeper

    CCW..
    FMM..
  reply-to-well-known.txt: |
    # As seen from your seat, front row first.
    # F fort, M mine, C cruiser, W minesweeper

    C..CW
    ..MMF
