# Do the optional ships earn their rules? Side 1 alone gets one, with its ability and then as a bare hull.
title: The optional ships
game: naval
variants:
  nuclear submarine: {sides.1.pieces.nuclear_submarine.count: 1}
  nuclear submarine with no missile: {sides.1.pieces.nuclear_submarine.count: 1, pieces.nuclear_submarine.missiles: 0}
  minelayer: {sides.1.pieces.minelayer.count: 1}
  minelayer that cannot tow: {sides.1.pieces.minelayer.count: 1, pieces.minelayer.tows: false}
  carrier: {sides.1.pieces.carrier.count: 1}
  carrier with no flights: {sides.1.pieces.carrier.count: 1, pieces.carrier.flights: 0}
games: 6000
