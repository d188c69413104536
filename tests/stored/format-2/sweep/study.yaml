kind: sweep
game: naval
seats: rotate
games: 8
pace: 10.0
seed: 1
second_opinion: auto
bots: [random]
vary:
  torpedo.range: [3, 4]
targets: {turns: ..30}
rules:
  first: null
  board: {width: 20, height: 15, home_rows: 5}
  pieces:
    fort: {count: 1}
    mine: {count: 6}
    battleship: {count: 2, power: 27, speed: 1, torpedoes: 0, missiles: 0, flights: 0, squadron: true, sweeps: 
        false, tows: false}
    cruiser: {count: 4, power: 18, speed: 1, torpedoes: 0, missiles: 0, flights: 0, squadron: true, sweeps: 
        false, tows: false}
    destroyer: {count: 6, power: 12, speed: 1, torpedoes: 0, missiles: 0, flights: 0, squadron: true, sweeps: 
        false, tows: false}
    guard: {count: 6, power: 8, speed: 1, torpedoes: 0, missiles: 0, flights: 0, squadron: true, sweeps: false,
      tows: false}
    torpedo_boat: {count: 4, power: 5, speed: 2, torpedoes: 1, missiles: 0, flights: 0, squadron: false, 
        sweeps: false, tows: false}
    minesweeper: {count: 5, power: 4, speed: 1, torpedoes: 0, missiles: 0, flights: 0, squadron: false, sweeps: 
        true, tows: false}
    submarine: {count: 3, power: 3, speed: 1, torpedoes: 2, missiles: 0, flights: 0, squadron: false, sweeps: 
        false, tows: false}
    nuclear_submarine: {count: 0, power: 3, speed: 1, torpedoes: 0, missiles: 1, flights: 0, squadron: false, 
        sweeps: false, tows: false}
    minelayer: {count: 0, power: 3, speed: 1, torpedoes: 0, missiles: 0, flights: 0, squadron: false, sweeps: 
        false, tows: true}
    carrier: {count: 0, power: 6, speed: 1, torpedoes: 0, missiles: 0, flights: 3, squadron: false, sweeps: 
        false, tows: false}
  sides: {}
  squadron: {summing: same_type, reach: neighbours, max_size: 5}
  combat: {losses: group, tie: both, direction: any}
  turn: {move_and_attack: true}
  torpedo: {range: 4, sinks_mines: false}
  missile: {range: 4, radius: 1, destroys_fort: false}
  flight: {range: 6}
  limits: {turns: 20, quiet_turns: 300}
