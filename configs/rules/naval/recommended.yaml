# What the study fleet-tuning recommends: fewer torpedoes, and battleships that three destroyers only tie with.
pieces:
  cruiser: {power: 25}
  destroyer: {power: 9}
  guard: {count: 9}
  torpedo_boat: {count: 1}
  submarine: {torpedoes: 1}
