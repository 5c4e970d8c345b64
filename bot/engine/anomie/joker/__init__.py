"""The Joker: a small language of effects, the vote on them, and carrying them out."""
