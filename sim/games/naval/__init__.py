"""The naval battle: hidden fleets, squadrons, mines and torpedoes, and a fort to find."""
