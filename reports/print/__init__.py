"""One PDF to cut out, drawn from what a game declares. Lengths are in millimetres, and type is in points."""
