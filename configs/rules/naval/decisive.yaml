# What the study naval-house-rules recommends: a house rule of ours, by which holding the middle of the sea wins.
house: {strait_turns: 160}
