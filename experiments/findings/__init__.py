"""From figures to sentences, each with how far the evidence bears it out."""
