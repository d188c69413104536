# What the study tank-house-rules recommends: a house rule of ours, by which the game ends with the deck.
house: {passes: 3}
